module ex.test/pot

go 1.22
