"""Entries of the registry."""

from archline.checker.languages.entries.language import Language

ENTRIES: dict[str, Language] = {
    "bash": Language(
        title="Bash",
        suffixes=(".sh", ".bash", ".bats"),
        file_zones={"*.bats": "test", "*_spec.sh": "test"},
        interpreters=("sh", "bash", "dash", "ksh"),
        has_file_modules=True,
    ),
    "powershell": Language(
        title="PowerShell",
        suffixes=(".ps1", ".psm1", ".psd1"),
        file_zones={
            "*.Tests.ps1": "test",
            "*.tests.ps1": "test",
            "*.build.ps1": "config",
            "psakefile.ps1": "config",
            "psakeFile.ps1": "config",
            "psake.ps1": "config",
            "build.psd1": "config",
            "requirements.psd1": "config",
            "RequiredModules.psd1": "config",
            "PSScriptAnalyzerSettings.psd1": "config",
        },
        interpreters=("pwsh", "powershell"),
        has_file_modules=True,
    ),
    "zig": Language(
        title="Zig",
        suffixes=(".zig",),
        manifests=("build.zig", "build.zig.zon"),
        file_zones={"build.zig": "config"},
        folder_zones={
            "zig-cache": "generated",
            ".zig-cache": "generated",
            "zig-out": "generated",
            "zig-pkg": "vendor",
        },
        package_manifests=("build.zig",),
        has_file_modules=True,
    ),
    "nim": Language(
        title="Nim",
        suffixes=(".nim", ".nims"),
        manifests=("*.nimble", "nim.cfg", "*.nim.cfg", "*.nimcfg", "*.nims"),
        file_zones={"*.nims": "config"},
        folder_zones={"nimcache": "generated", "nimbledeps": "vendor"},
        package_manifests=("*.nimble",),
        has_file_modules=True,
    ),
}
