"""The languages, and what is known of each without loading its module.

The hook imports this at every commit, so it holds only data. A key of `LANGUAGES` is the name of
the module or folder here that offers the language's `SUPPORT` (see `api`).
"""

from archline.checker.files.globs import id_matcher
from archline.checker.languages.entries import apps, beam, jvm, ml, scripts, shells, web
from archline.checker.languages.entries.language import Language as Language

LANGUAGES = {
    "python": Language(
        title="Python",
        suffixes=(".py", ".pyi"),
        manifests=(
            "pyproject.toml",
            "setup.cfg",
            "setup.py",
            "hatch.toml",
            "pytest.ini",
            "pytest.toml",
            "tox.ini",
            "tach.toml",
            ".importlinter",
            "importlinter.toml",
            "Pipfile",
            "*requirements*.txt",
            "*requirements*.in",
        ),
        type_only_endings=(".pyi",),
        package_marker="__init__.py",
        file_zones={
            "test_*.py": "test",
            "conftest.py": "test",
            "tests.py": "test",
            "*_pb2.py": "generated",
            "*_pb2.pyi": "generated",
            "*_pb2_grpc.py": "generated",
            "setup.py": "config",
            "noxfile.py": "config",
            "docs/conf.py": "config",
            "docs/source/conf.py": "config",
            "doc/conf.py": "config",
        },
        folder_zones={"_vendor": "vendor"},
        ordinary_in_package=("setup.py", "test"),  # as `django.test` is a part of the product
    ),
    "typescript": Language(
        title="TypeScript and JavaScript",
        suffixes=(
            ".ts",
            ".tsx",
            ".mts",
            ".cts",
            ".js",
            ".jsx",
            ".mjs",
            ".cjs",
            ".vue",
            ".svelte",
            ".astro",
        ),
        grammars=("tree_sitter_typescript", "tree_sitter_javascript"),
        manifests=(
            "*.json",  # `extends` may name any JSON file
            "*.jsonc",
            "pnpm-workspace.yaml",
            "*.config.*",  # a bundler's aliases
            "webpack.*",
            ".babelrc*",
        ),
        type_only_endings=(".d.ts", ".d.mts", ".d.cts"),
        file_zones={
            "*.min.js": "vendor",
            "setupTests.*": "test",
            "setup-tests.*": "test",
            "test-setup.*": "test",
            "jest.setup.*": "test",
            "jest-setup.*": "test",
            "vitest.setup.*": "test",
            "vitest-setup.*": "test",
        },
        folder_zones={
            "__generated__": "generated",
            "__tests__": "test",
            "__mocks__": "test",
            "__fixtures__": "test",
            "js_tests": "test",
        },
    ),
    "go": Language(
        title="Go",
        suffixes=(".go",),
        manifests=("go.mod", "go.work"),
        file_zones={"*.pb.go": "generated", "*_gen.go": "generated"},
        folder_zones={"testdata": "test"},
    ),
    "java": Language(
        title="Java",
        suffixes=(".java",),
        grammars=("tree_sitter_java",),
        manifests=jvm.JVM_MANIFESTS,
        folder_zones={"javatests": "test"},
        kin=("kotlin", "scala"),
    ),
    "csharp": Language(
        title="C#",
        suffixes=(".cs",),
        grammars=("tree_sitter_c_sharp",),
        manifests=("*.csproj", "*.props", "*.targets", "*.projitems"),
        file_zones={"*.g.cs": "generated", "*.Designer.cs": "generated"},
        folder_zones={
            "*.Tests": "test",
            "*.Test": "test",
            "*UnitTests": "test",
            "*IntegrationTests": "test",
            "*FunctionalTests": "test",
            "*AcceptanceTests": "test",
            "*EndToEndTests": "test",
            "*ArchitectureTests": "test",
        },
    ),
    "c": Language(
        title="C and C++",
        suffixes=(
            *(".c", ".cc", ".cpp", ".cxx", ".c++", ".C"),
            *(".h", ".hh", ".hpp", ".hxx", ".h++", ".H"),
            *(".inl", ".ipp", ".tpp", ".tcc", ".txx", ".inc"),  # parts of other files
            *(".cppm", ".ixx", ".ccm", ".cxxm", ".c++m", ".mpp"),  # modules
            *(".cu", ".cuh", ".hip", ".ino", ".mm"),  # dialects with the same preprocessor
        ),
        manifests=(
            "compile_commands.json",
            "compile_flags.txt",
            "vcpkg.json",
            "conanfile.txt",
            "conanfile.py",
        ),
        file_zones={"*.pb.cc": "generated", "*.pb.h": "generated"},
    ),
    "rust": Language(
        title="Rust",
        suffixes=(".rs",),
        manifests=("Cargo.toml", "config.toml"),
        file_zones={"tests.rs": "test", "build.rs": "config"},
        folder_zones={"benches": "test"},
        only_beside={"build.rs": "Cargo.toml", "benches": "Cargo.toml"},
    ),
    **jvm.ENTRIES,
    **web.ENTRIES,
    **apps.ENTRIES,
    **beam.ENTRIES,
    **ml.ENTRIES,
    **scripts.ENTRIES,
    **shells.ENTRIES,
}


# Those whose files `archline move` can rewrite.
MOVABLE = ("python", "typescript", "go", "java", "kotlin", "csharp", "dart", "gdscript")


def _names_by_suffix() -> dict[str, str]:
    names = {}
    for name, language in LANGUAGES.items():
        for suffix in language.suffixes:
            names[suffix] = name
    return names


_BY_SUFFIX = _names_by_suffix()
SOURCE_SUFFIXES = tuple(_BY_SUFFIX)


def suffix_of(path: str) -> str:
    """The end of a source file's path, from its last dot."""
    return path[path.rfind(".") :]


def language_of(path: str) -> str | None:
    """The key in `LANGUAGES` of a source file's language, or None for any other file."""
    return _BY_SUFFIX.get(path[path.rfind(".") :])


def languages_steered_by(name: str) -> list[str]:
    """The keys of the languages that have a manifest of that file name."""
    languages = []
    for key, language in LANGUAGES.items():
        # Compiling every glob would slow the row "hook with reconcile, Django".
        likely = [glob for glob in language.manifests if glob.strip("*").split("*")[0] in name]
        if any(id_matcher(glob)(name) for glob in likely):
            languages.append(key)
    return languages
