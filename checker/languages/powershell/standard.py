"""The modules that come with PowerShell itself."""

_MODULES = frozenset(
    """
    cimcmdlets ise microsoft.powershell.archive microsoft.powershell.core
    microsoft.powershell.diagnostics microsoft.powershell.host microsoft.powershell.localaccounts
    microsoft.powershell.management microsoft.powershell.odatautils
    microsoft.powershell.psresourceget microsoft.powershell.security microsoft.powershell.threadjob
    microsoft.powershell.utility microsoft.wsman.management packagemanagement powershellget
    psdesiredstateconfiguration psdiagnostics psreadline psscheduledjob psworkflow
    psworkflowutility threadjob
    """.split()
)


def is_standard(name: str) -> bool:
    return name.lower() in _MODULES
