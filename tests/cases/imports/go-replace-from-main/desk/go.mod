module ex.test/desk
go 1.22
require ex.test/kiln v0.0.0
