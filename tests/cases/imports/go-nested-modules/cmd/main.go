package main

// #include <stdlib.h>
import "C"
import _ "example.com/shop/v2"

func main() {}
