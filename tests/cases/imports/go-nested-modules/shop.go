package shop

import (
	_ "fmt"

	. "example.com/money"
	_ "example.com/shop/v2/cart"
	rates `example.com/shop/v2/tax/rate`
)

// import "example.com/shop/v2/cmd"
const Text = `
import "example.com/shop/v2/cmd"
`
const Total = Cent * rates.Full
