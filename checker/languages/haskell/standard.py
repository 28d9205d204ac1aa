"""Haskell's standard library: the modules of `base`, and the compiler's own under `GHC`."""

_BY_PREFIX = {
    "": "Foreign Numeric Numeric.Natural Prelude Debug.Trace Unsafe.Coerce",
    "Control.": """Applicative Arrow Category Concurrent Concurrent.Chan Concurrent.MVar
        Concurrent.QSem Concurrent.QSemN Exception Exception.Annotation Exception.Backtrace
        Exception.Base Exception.Context""",
    "Control.Monad": """. .Fail .Fix .IO.Class .Instances .ST .ST.Lazy .ST.Lazy.Safe
        .ST.Lazy.Unsafe .ST.Safe .ST.Strict .ST.Unsafe .Zip""",
    "Data.": """Array.Byte Bifoldable Bifoldable1 Bifunctor Bitraversable Bits Bool Bounded Char
        Coerce Complex Data Dynamic Either Enum Eq Fixed Foldable Foldable1 Function Functor
        Functor.Classes Functor.Compose Functor.Const Functor.Contravariant Functor.Identity
        Functor.Product Functor.Sum IORef Int Ix Kind List List.NonEmpty Maybe Monoid Ord Proxy
        Ratio STRef STRef.Lazy STRef.Strict Semigroup String Traversable Tuple Type.Bool
        Type.Coercion Type.Equality Type.Ord Typeable Unique Version Void Word""",
    "Foreign.": """C C.ConstPtr C.Error C.String C.Types Concurrent ForeignPtr ForeignPtr.Safe
        ForeignPtr.Unsafe Marshal Marshal.Alloc Marshal.Array Marshal.Error Marshal.Pool
        Marshal.Safe Marshal.Unsafe Marshal.Utils Ptr Safe StablePtr Storable""",
    "System.": """CPUTime Console.GetOpt Environment Environment.Blank Exit IO IO.Error IO.Unsafe
        Info Mem Mem.StableName Mem.Weak Posix.Internals Posix.Types Timeout""",
    "Text.": """ParserCombinators.ReadP ParserCombinators.ReadPrec Printf Read Read.Lex Show
        Show.Functions""",
    "Type.": "Reflection Reflection.Unsafe",
}
_MODULES = frozenset(
    (prefix + rest).rstrip(".") for prefix, rests in _BY_PREFIX.items() for rest in rests.split()
)


def is_standard(name: str) -> bool:
    return name in _MODULES or name.startswith("GHC.")
