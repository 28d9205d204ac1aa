module ex.test/kiln
go 1.22
