"""The shell has no library. What the operating system gives scripts to load stands for one."""

_OF_THE_SYSTEM = (
    "/etc/os-release",
    "/usr/lib/os-release",
    "/etc/lsb-release",
    "/etc/environment",
    "/etc/profile",
    "/etc/bashrc",
    "/etc/bash.bashrc",
    "/etc/init.d/functions",
    "/etc/rc.d/init.d/functions",
    "/lib/lsb/init-functions",
)


def is_standard(name: str) -> bool:
    return name in _OF_THE_SYSTEM
