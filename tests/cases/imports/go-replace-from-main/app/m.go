package main
import _ "ex.test/desk"
func main(){}
