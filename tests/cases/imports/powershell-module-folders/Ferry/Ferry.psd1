@{
    # ⛴️ 🌊
    RootModule = 'Ferry.psm1'
    RequiredModules = @('Tides', @{ ModuleName = 'Az.Maps'; ModuleVersion = '1.0' })
}
