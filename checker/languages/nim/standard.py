"""Nim's standard library."""

# The modules that can be imported without `std/`. Newer ones need it.
_BARE = frozenset(
    """
    algorithm async asyncdispatch asyncfile asyncfutures asynchttpserver asyncjs asyncmacro asyncnet
    asyncstreams atomics base64 bitops browsers cgi chains colors complex cookies coro cpuinfo
    cpuload critbits cstrutils deques distros dom dynlib encodings endians epoll fenv future hashes
    heapqueue hotcodereloading htmlgen htmlparser httpclient httpcore inotify intsets jsconsole
    jscore jsffi json jsre kqueue lenientops lexbase linenoise linux lists locks logging macrocache
    macros marshal math md5 memfiles mersenne mimetypes nativesockets net nimhcr nimprof nimrtl nre
    oids openssl options os ospaths osproc oswalkdir parsecfg parsecsv parsejson parseopt parsesql
    parseutils parsexml pathnorm pcre pegs posix posix_utils prelude random rationals rdstdin re
    registry reservedmem rlocks ropes rtarrays segfaults selectors sequtils sets sharedlist
    sharedtables ssl_certs ssl_config stats streams streamwrapper strformat strmisc strscans strtabs
    strutils sugar sums system tables terminal termios threadpool times tinyc typeinfo typetraits
    unicode unidecode unittest uri volatile winlean xmlparser xmltree
    """.split()
)
_FOLDERS = (
    "std/ $lib/ system/ pure/ impure/ core/ posix/ windows/ js/ wrappers/ collections/ concurrency/"
    " experimental/ deprecated/ packages/docutils/"
).split()


def is_standard(name: str) -> bool:
    return name in _BARE or name.startswith(tuple(_FOLDERS))


def with_prefix(name: str) -> str:
    """`std/os` for `os`, so that a rule needs only one spelling."""
    if name in _BARE:
        return f"std/{name}"
    return name
