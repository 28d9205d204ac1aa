"""The names of well-known headers that come with the compiler or the system."""

_WITHOUT_A_FOLDER = """assert complex ctype dirent dlfcn endian errno fcntl fenv float fnmatch
    getopt glob grp iconv inttypes io iso646 limits locale malloc math memory netdb poll process
    pthread pwd regex sched search semaphore setjmp signal stdalign stdarg stdatomic stdbool stddef
    stdint stdio stdlib stdnoreturn string strings syslog termios tgmath threads time uchar unistd
    utime wchar wctype windows"""
# A project may have a folder of the same name, so the folder alone says nothing.
_BY_FOLDER = {
    "arpa": "ftp inet nameser telnet tftp",
    "asm": "byteorder errno hwcap ioctls ptrace socket termbits types unistd",
    "bits": "c++config stdc++ types wordsize",
    "linux": """auxvec bpf capability errno errqueue ethtool filter fs futex if if_ether if_packet
        if_tun in input io_uring ioctl kernel limits magic module netlink perf_event random
        rtnetlink sched seccomp serial sockios string tcp time types uinput unistd version
        videodev2""",
    "mach": "clock mach mach_host mach_init mach_time task thread_act vm_map",
    "net": "bpf ethernet if if_arp if_dl if_types route",
    "netinet": "icmp6 if_ether in in_systm ip ip6 ip_icmp sctp tcp udp",
    "sys": """auxv cdefs dir endian epoll errno event eventfd fcntl file filio inotify ioctl ipc
        mman mount msg param poll prctl ptrace queue random resource select sem sendfile shm signal
        signalfd socket sockio stat statfs statvfs syscall sysctl sysinfo sysmacros syslog time
        timeb timerfd times tree types ucontext uio un unistd user utime utsname vfs wait xattr""",
}
SYSTEM_FOLDERS = tuple(f"{folder}/" for folder in _BY_FOLDER)


def _all_names() -> frozenset[str]:
    names = [f"{stem}.h" for stem in _WITHOUT_A_FOLDER.split()]
    for folder, stems in _BY_FOLDER.items():
        names += [f"{folder}/{stem}.h" for stem in stems.split()]
    return frozenset(names)


_NAMES = _all_names()


def is_system_header(name: str) -> bool:
    """Whether a name is a well-known one, or has neither folder nor suffix, as `vector` has not."""
    return name in _NAMES or ("." not in name and "/" not in name)
