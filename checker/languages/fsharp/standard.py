"""What F# has built in, and the namespaces of .NET and FSharp.Core."""

KEYWORDS = frozenset(
    """_ abstract and as assert base begin class const default delegate do done downcast downto elif
    else end exception extern false finally fixed for fun function get global if in inherit inline
    interface internal lazy let match member module mutable namespace new null of open or override
    private public rec return set sig static struct then to true try type upcast use val void when
    while with yield""".split()
)
OPERATORS = frozenset(
    """! % & && &&& * ** + - -> . .. / < <- << <<< <= <> <@ <@@ <| <|| = > >= >> >>> >. ? @ @> @@>
    ^ ^^^ | |> || ||> ||| |||> ~~~""".split()
)
# The types and modules that need no `open`, or only that of `System`. Projects often add to them.
COMMON_NAMES = frozenset(
    """Array Array2D Async Char Choice Console DateTime Directory Environment Event Exception File
    Guid Int32 Lazy List Map Math Observable Option Path Printf Result Seq Set String Task TimeSpan
    Type Uri ValueOption Version""".split()
)
MEMBERS_OF_ASYNC = frozenset(
    """AwaitEvent AwaitTask AwaitWaitHandle Catch Choice FromContinuations Ignore Parallel
    RunSynchronously Sequential Sleep Start StartAsTask StartChild StartImmediate""".split()
)
_TYPES_BY_NAMESPACE = {
    "System": "Action Attribute Environment Exception Index Random Range String Type Uri Version",
    "System.Diagnostics": "Activity Process",
    "System.IO": "Directory File Path Stream",
    "System.Threading": "Thread Timer",
    "System.Threading.Tasks": "Task TaskStatus",
}
# For the names that a project's own types often have too.
NAMESPACE_OF_TYPE = {
    name: namespace for namespace, names in _TYPES_BY_NAMESPACE.items() for name in names.split()
}
# Many packages have namespaces under these, so a repository that does too does not own them.
SHARED_ROOTS = frozenset("Fable FSharp Microsoft System Windows Xamarin".split())

_OF_CORE = ("Collections", "Control", "Core", "Linq", "NativeInterop", "Quotations", "Reflection")


def is_standard(name: str) -> bool:
    parts = name.removeprefix("global.").split(".")
    if parts[0] == "System" or parts[0] in ("Checked", "LanguagePrimitives", "Printf"):
        return True
    if parts[:2] == ["Microsoft", "FSharp"]:
        parts = parts[1:]
    if parts[:2] == ["FSharp", "Control"] and len(parts) > 2:
        return parts[2] in ("CommonExtensions", "LazyExtensions", "WebExtensions")
    return len(parts) > 1 and parts[0] == "FSharp" and parts[1] in _OF_CORE
