module example.com/shop/v2 // the second major version

go 1.21

require (
	example.com/shop/v2/tax v0.0.0
	example.com/money v1.0.0
)

replace example.com/shop/v2/tax => ./tax

replace (
	"example.com/money" v1.0.0 => ./forks/cash
)
