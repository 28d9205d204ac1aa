module example.com/api-store

go 1.21
