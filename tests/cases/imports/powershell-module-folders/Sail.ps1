$here = Split-Path -Parent $MyInvocation.MyCommand.Path
Import-Module -Force -Name "$here\ferry"
Start-Crossing
