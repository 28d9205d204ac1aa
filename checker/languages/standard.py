"""Which outside names belong to a standard library.

A list that a language's resolver has is imported when it is needed, as that loads the language.
"""

import re
from collections.abc import Callable, Iterable

from archline.canonical.base.registry import Registry
from archline.checker.languages.node_built_ins import NODE_BUILT_INS
from archline.checker.languages.registry import LANGUAGES

_TESTS: Registry[Callable[[str], bool]] = Registry(
    "archline.checker.languages", "is_standard", tuple(LANGUAGES), inner="standard"
)

_NODE_SUBPATHS = ("consumers", "posix", "promises", "strict", "types", "web", "win32")
_JAVA = re.compile(
    r"""(?x)
    (?: java | jdk
      | javax \. (?: accessibility | annotation\.processing | crypto | imageio | lang\.model
          | management | naming | net | print | rmi\.ssl | script | smartcardio | sound | sql
          | security\.(?: auth (?!\.message) | cert | sasl ) | swing | tools | transaction\.xa
          | xml (?! \.(?: bind | registry | rpc | soap | ws ) \b ) )
      | org \. (?: ietf\.jgss | w3c\.dom | xml\.sax )
      | com\.sun \. (?: jdi | management | net\.httpserver | nio | security | source | tools )
      | sun \. (?: misc | reflect )
    ) (?: \. | \Z )
    """
)
_OF_C = """assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal
    stdalign stdarg stdatomic stdbit stdbool stdckdint stdcountof stddef stdint stdio stdlib
    stdnoreturn string tgmath threads time uchar wchar wctype""".split()
_OF_POSIX = """aio arpa/inet cpio devctl dirent dlfcn endian fcntl fmtmsg fnmatch ftw glob grp iconv
    langinfo libgen libintl monetary mqueue ndbm net/if netdb netinet/in netinet/tcp nl_types poll
    pthread pwd regex sched search semaphore spawn strings stropts sys/ipc sys/mman sys/msg
    sys/resource sys/select sys/sem sys/shm sys/socket sys/stat sys/statvfs sys/time sys/times
    sys/types sys/uio sys/un sys/utsname sys/wait syslog tar termios trace ulimit unistd utime utmpx
    wordexp""".split()
_OF_CPP = """algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex
    concepts condition_variable contracts coroutine debugging deque exception execution expected
    filesystem flat_map flat_set format forward_list fstream functional future generator
    hazard_pointer hive initializer_list inplace_vector iomanip ios iosfwd iostream istream iterator
    latch limits linalg list locale map mdspan memory memory_resource meta mutex new numbers numeric
    optional ostream print queue random ranges ratio rcu regex scoped_allocator semaphore set
    shared_mutex simd source_location span spanstream sstream stack stacktrace stdexcept stdfloat
    stop_token streambuf string string_view strstream syncstream system_error text_encoding thread
    tuple type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant vector
    version""".split()
_HEADERS_AND_MODULES = frozenset(
    [f"{stem}.h" for stem in _OF_C + _OF_POSIX]
    + [f"c{stem}" for stem in _OF_C]
    + _OF_CPP
    + ["std", "std.compat"]
)


def _in_python(name: str) -> bool:
    from archline.checker.languages.python.precedence import STANDARD_MODULES

    top, _, _ = name.partition(".")
    return top in STANDARD_MODULES or top == "__main__"


def _in_typescript(name: str) -> bool:
    package, _, subpath = name.partition("/")
    if name == "bun" or name.startswith(("node:", "bun:")):
        return True
    # `punycode/` and `process/browser` are the ways to ask for npm's packages of those names.
    return name in NODE_BUILT_INS or (package in NODE_BUILT_INS and subpath in _NODE_SUBPATHS)


def _in_go(name: str) -> bool:
    from archline.checker.languages.go.resolver import STANDARD_ROOTS

    return name.partition("/")[0] in STANDARD_ROOTS


def _in_rust(name: str) -> bool:
    from archline.checker.languages.rust.paths import BUILT_IN_CRATES

    return name.partition("::")[0] in BUILT_IN_CRATES


def _in_java(name: str) -> bool:
    return bool(_JAVA.match(name))


def _in_csharp(name: str) -> bool:
    return name.partition(".")[0] == "System"


def _in_c(name: str) -> bool:
    return name in _HEADERS_AND_MODULES


_BY_LANGUAGE = {
    "python": _in_python,
    "typescript": _in_typescript,
    "java": _in_java,
    "csharp": _in_csharp,
    "c": _in_c,
    "go": _in_go,
    "rust": _in_rust,
}


def is_standard_in(language: str, name: str) -> bool:
    """Whether an imported name is standard in a language, which is a key of `LANGUAGES`."""
    if language in _BY_LANGUAGE:
        return _BY_LANGUAGE[language](name)
    return language in _TESTS and _TESTS[language](name)


def is_standard_name(name: str, languages: Iterable[str]) -> bool:
    """Whether an imported name is standard in any of those languages."""
    return any(is_standard_in(language, name) for language in languages)
