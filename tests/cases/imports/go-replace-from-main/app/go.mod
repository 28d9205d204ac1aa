module ex.test/app
go 1.22
require (
ex.test/desk v0.0.0
ex.test/kiln v0.0.0
)
replace ex.test/desk => ../desk
replace ex.test/kiln => ../kiln
