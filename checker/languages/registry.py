"""Finding the imports in source files, with no toolchain and without running anything.

A language is a module or package here with `extract` and `Resolver` (see `language`), and a line
in `LANGUAGES`.
"""

from typing import NamedTuple


class Language(NamedTuple):
    title: str
    suffixes: tuple[str, ...]
    grammars: tuple[str, ...] = ()  # the modules of the `scan` extra that it needs
    manifests: tuple[str, ...] = ()  # globs for the names of files that change how it resolves


LANGUAGES = {
    "python": Language("Python", (".py", ".pyi"), (), ("pyproject.toml", "setup.cfg", "setup.py")),
    "typescript": Language(
        "TypeScript and JavaScript",
        (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".svelte", ".astro"),
        ("tree_sitter_typescript", "tree_sitter_javascript"),
        ("*.json", "*.jsonc", "pnpm-workspace.yaml"),  # `extends` may name any JSON file
    ),
    "go": Language("Go", (".go",), ("tree_sitter_go",), ("go.mod", "go.work")),
    "java": Language("Java", (".java",), ("tree_sitter_java",)),
    "csharp": Language("C#", (".cs",), ("tree_sitter_c_sharp",), ("*.csproj",)),
    "c": Language(
        "C and C++",
        (".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".inl", ".ipp"),
    ),
    "rust": Language("Rust", (".rs",), ("tree_sitter_rust",), ("Cargo.toml",)),
}
_BY_SUFFIX = {suffix: name for name, known in LANGUAGES.items() for suffix in known.suffixes}
SOURCE_SUFFIXES = tuple(_BY_SUFFIX)


def suffix_of(path: str) -> str:
    return path[path.rfind(".") :]


def language_of(path: str) -> str | None:
    return _BY_SUFFIX.get(path[path.rfind(".") :])
