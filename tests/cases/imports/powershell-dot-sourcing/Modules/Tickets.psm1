# 🔥
. (Join-Path $PSScriptRoot 'Prices.ps1')

function Get-Ticket { Get-Price }
