function Get-Tide {}
