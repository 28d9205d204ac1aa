module example.com/shop/v2/tax

go 1.21
