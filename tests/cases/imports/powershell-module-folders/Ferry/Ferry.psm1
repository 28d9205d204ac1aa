$public = @(Get-ChildItem -Path $PSScriptRoot\Public\*.ps1 -ErrorAction SilentlyContinue)
$private = @(Get-ChildItem (Join-Path $PSScriptRoot private) -Filter *.ps1 -Recurse)
foreach ($file in @($public + $private)) {
    try { . $file.FullName } catch { throw }
}
