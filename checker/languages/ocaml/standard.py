"""OCaml's standard library, with the libraries that come with the compiler, such as `unix`."""

STANDARD_LIBRARIES = frozenset(
    "bigarray bytes dynlink runtime_events seq stdlib str threads threads.posix uchar unix".split()
)
_MODULES = frozenset(
    """Arg Array ArrayLabels Atomic Bigarray Bool Buffer Bytes BytesLabels Callback Char Complex
    Condition Digest Domain Dynarray Dynlink Effect Either Ephemeron Event Filename Float Format Fun
    Gc Genlex Hashtbl Iarray In_channel Int Int32 Int64 LargeFile Lazy Lexing List ListLabels Map
    Marshal MoreLabels Mutex Nativeint Obj Oo Option Out_channel Pair Parsing Pervasives Pqueue
    Printexc Printf Queue Random Repr Result Runtime_events Scanf Semaphore Seq Set Stack StdLabels
    Stdlib Str Stream String StringLabels Sys Thread ThreadUnix Topdirs Type Uchar Unit Unix
    UnixLabels Weak""".split()
)
# To open one of these is to take its `List`, its `String` and so on for the standard ones.
REPLACEMENTS = frozenset(
    "Base Batteries Containers Core Core_kernel MoreLabels StdLabels Stdlib".split()
)


def is_standard(name: str) -> bool:
    module = name.partition(".")[0]
    return module in _MODULES or module.startswith(("Camlinternal", "Stdlib__"))
