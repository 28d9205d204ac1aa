"""The languages, and what is known of each without loading its module.

The hook imports this at every commit, so it is one table, and loads no language. A key of
`LANGUAGES` is the name of the folder here that offers the language's `SUPPORT` (see `api`).
"""

from collections.abc import Mapping
from typing import NamedTuple

from archline.checker.files.globs import id_matcher


class Language(NamedTuple):
    title: str
    suffixes: tuple[str, ...]
    grammars: tuple[str, ...] = ()  # the modules that its extra installs
    manifests: tuple[str, ...] = ()  # globs for the names of files that change how it resolves
    type_only_endings: tuple[str, ...] = ()  # of files that only declare, so that none of them runs
    package_marker: str | None = None  # the file that makes its folder a package
    # The zone of files and of folders that are named by custom. A name may have one `*`, and the
    # first that fits decides. A folder's zone holds for the files of every language in it.
    file_zones: Mapping[str, str] = {}
    folder_zones: Mapping[str, str] = {}
    own_folder_zones: Mapping[str, str] = {}  # these hold only for this language's files
    # Names of files and folders that lose their zone beside a package marker.
    ordinary_in_package: tuple[str, ...] = ()
    # Names that have their zone only beside one of some files, which have spaces between them.
    only_beside: Mapping[str, str] = {}
    interpreters: tuple[str, ...] = ()  # a `#!` line with one of these means the first suffix
    kin: tuple[str, ...] = ()  # the other languages whose files its imports can lead to
    package_manifests: tuple[str, ...] = ()  # globs for those that make their folder a package
    has_file_modules: bool = False  # a file is a unit of its own, and not a part of its folder's


# Java, Kotlin and Scala share one index, so the same files steer all three.
_JVM_MANIFESTS = (
    *("pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"),
    *("*.versions.toml", "*.sbt", "build.sc", "*.mill", "Dependencies.scala"),
    *("*.proto", "*.aidl", "*.sq", "*.scala.*"),  # they say which names are generated
)
_RAILS_SETTINGS = "application boot ci deploy environment importmap puma routes spring".split()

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
        interpreters=("python", "pypy", "uv"),
        has_file_modules=True,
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
        interpreters=("bun", "deno", "ts-node", "tsx"),
        has_file_modules=True,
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
        package_manifests=("go.mod",),
        file_zones={"*.pb.go": "generated", "*_gen.go": "generated"},
        folder_zones={"testdata": "test"},
    ),
    "java": Language(
        title="Java",
        suffixes=(".java",),
        grammars=("tree_sitter_java",),
        manifests=_JVM_MANIFESTS,
        folder_zones={"javatests": "test"},
        kin=("kotlin", "scala"),
        package_manifests=("pom.xml",),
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
        has_file_modules=True,
    ),
    "rust": Language(
        title="Rust",
        suffixes=(".rs",),
        manifests=("Cargo.toml", "config.toml"),
        package_manifests=("Cargo.toml",),
        file_zones={"tests.rs": "test", "build.rs": "config"},
        folder_zones={"benches": "test"},
        only_beside={"build.rs": "Cargo.toml", "benches": "Cargo.toml"},
        has_file_modules=True,
    ),
    "kotlin": Language(
        title="Kotlin",
        suffixes=(".kt", ".kts"),
        grammars=("tree_sitter_kotlin", "tree_sitter_java"),
        manifests=_JVM_MANIFESTS,
        file_zones={"*.kts": "config"},
        kin=("java", "scala"),
    ),
    "scala": Language(
        title="Scala",
        suffixes=(".scala", ".sc", ".sbt", ".mill"),
        grammars=("tree_sitter_scala", "tree_sitter_java"),
        manifests=_JVM_MANIFESTS,
        file_zones={"*.sc": "config", "*.sbt": "config", "*.mill": "config"},
        own_folder_zones={"project": "config"},
        only_beside={"project": "build.sbt"},
        kin=("java", "kotlin"),
        package_manifests=("build.sbt", "build.sc", "build.mill", "package.mill"),
    ),
    "php": Language(
        title="PHP",
        suffixes=(".php", ".phtml"),
        grammars=("tree_sitter_php",),
        manifests=("composer.json", "composer.lock", "artisan"),
        package_manifests=("composer.json",),
        interpreters=("php",),
        has_file_modules=True,
        file_zones={
            "*Test.php": "test",
            "*Cest.php": "test",
            "_ide_helper*.php": "generated",
            "artisan": "config",
            "rector.php": "config",
            "ecs.php": "config",
            "Envoy.blade.php": "config",
        },
        own_folder_zones={
            "bootstrap": "config",
            "config": "config",
            "database/factories": "config",
            "database/migrations": "config",
            "database/seeders": "config",
            "database/seeds": "config",
            "resources/lang": "config",
            "lang": "config",
        },
        only_beside={"bootstrap": "artisan", "config": "artisan symfony.lock", "lang": "artisan"},
    ),
    "ruby": Language(
        title="Ruby",
        suffixes=(".rb", ".rake", ".gemspec", ".jbuilder", ".thor", ".erb"),
        grammars=("tree_sitter_ruby",),
        manifests=(
            *("Gemfile", "Gemfile.lock", "gems.rb", "gems.locked", "*.gemspec"),
            *("application.rb", "inflections.rb", "zeitwerk.rb"),  # roots and inflections
        ),
        package_manifests=("*.gemspec", "package.yml"),
        interpreters=("ruby", "jruby", "truffleruby", "rake"),
        has_file_modules=True,
        file_zones={
            "*_spec.rb": "test",
            "spec_helper.rb": "test",
            "rails_helper.rb": "test",
            "db/schema.rb": "generated",
            "db/cable_schema.rb": "generated",
            "db/cache_schema.rb": "generated",
            "db/queue_schema.rb": "generated",
            "*_pb.rb": "generated",
            "*.rake": "script",
            "*.gemspec": "config",
            "gems.rb": "config",
            "Rakefile": "config",
            "extconf.rb": "config",
            "db/seeds.rb": "config",
            **{f"config/{name}.rb": "config" for name in _RAILS_SETTINGS},
            "bin/rails": "config",
        },
        own_folder_zones={
            "spec": "test",
            "features/step_definitions": "test",
            "config": "config",
            "config/environments": "config",
            "config/initializers": "config",
            "bin": "config",
            "db": "config",
            "db/migrate": "config",
            "db/post_migrate": "config",
            "db/seeds": "config",
        },
        only_beside={
            "bin": "config.ru",
            "config": "config.ru",
            "db": "config.ru",
            "gems.rb": "gems.locked",
        },
    ),
    "dart": Language(
        title="Dart",
        suffixes=(".dart",),
        manifests=(
            "pubspec.yaml",
            "pubspec_overrides.yaml",
            "melos.yaml",
            "l10n.yaml",
            ".gitignore",
        ),
        package_manifests=("pubspec.yaml",),
        interpreters=("dart",),
        has_file_modules=True,
        file_zones={
            "*.g.dart": "generated",
            "*.freezed.dart": "generated",
            "*.gr.dart": "generated",
            "*.gen.dart": "generated",
            "*.chopper.dart": "generated",
            "*.drift.dart": "generated",
            "*.gql.dart": "generated",
            "*.graphql.dart": "generated",
            "*.mocks.dart": "generated",
            "*.swagger.dart": "generated",
            "*.pb.dart": "generated",
            "*.pbenum.dart": "generated",
            "*.pbgrpc.dart": "generated",
            "*.pbjson.dart": "generated",
            "*.pbserver.dart": "generated",
            "inject*.config.dart": "generated",
            "app_localizations*.dart": "generated",
            "firebase_options*.dart": "generated",
            "frb_generated*.dart": "generated",
            "generated_plugin_registrant.dart": "generated",
            "GeneratedPluginRegistrant.*": "generated",
        },
        folder_zones={
            ".dart_tool": "generated",
            "__brick__": "config",  # Mason's templates
            "integration_test": "test",
            "test_driver": "test",
            "tool": "script",
            "example": "script",
            "benchmark": "script",
            # What `flutter create` writes to start the app on each platform.
            "ios/Flutter": "generated",
            "macos/Flutter": "generated",
            "linux/flutter": "generated",
            "windows/flutter": "generated",
            "ios/Runner": "config",
            "macos/Runner": "config",
            "linux/runner": "config",
            "windows/runner": "config",
        },
        only_beside={
            "integration_test": "pubspec.yaml",
            "test_driver": "pubspec.yaml",
            "tool": "pubspec.yaml",
            "example": "pubspec.yaml",
            "benchmark": "pubspec.yaml",
            **dict.fromkeys(("Flutter", "flutter", "Runner", "runner"), "../pubspec.yaml"),
        },
    ),
    "gdscript": Language(
        title="GDScript",
        suffixes=(".gd", ".tscn", ".tres"),
        manifests=("project.godot", "*.uid", "*.import", ".gdignore", ".gitignore"),
        package_manifests=("project.godot",),
        has_file_modules=True,
        file_zones={"test_*.gd": "test"},
        folder_zones={".godot": "generated", "addons": "vendor", "script_templates": "config"},
        only_beside={"addons": "project.godot", "script_templates": "project.godot"},
    ),
    "swift": Language(
        title="Swift",
        suffixes=(".swift",),
        manifests=(
            "Package.swift",
            "project.pbxproj",
            "project.yml",
            "Project.swift",
            "Podfile",
            "Cartfile",
            "*.podspec",
            "pubspec.yaml",  # a Flutter package's Swift is apart from any other
        ),
        package_manifests=("Package.swift",),
        interpreters=("swift",),
        file_zones={
            "Package.swift": "config",
            "Package@swift-*.swift": "config",
            "Project.swift": "config",  # if it is a model after all, its users show that
            "Workspace.swift": "config",
            "Tuist.swift": "config",
            "Dangerfile.swift": "config",
            "*Tests.swift": "test",
            "*+Generated.swift": "generated",
            "*.pb.swift": "generated",
            "*.grpc.swift": "generated",
            "*.graphql.swift": "generated",
        },
        folder_zones={".build": "generated", "Carthage": "vendor"},
        own_folder_zones={
            "*Tests": "test",
            "DerivedData": "generated",
            "Tuist": "config",
            "*.docc": "config",
            "*.playground": "script",
            "Snippets": "script",
        },
        only_beside={
            ".build": "Package.swift",
            "Snippets": "Package.swift",
            "Carthage": "Cartfile",
        },
    ),
    "elixir": Language(
        title="Elixir",
        suffixes=(".ex", ".exs", ".heex", ".eex", ".leex"),
        grammars=("tree_sitter_elixir",),
        manifests=("mix.exs", "rebar.config", "*.app.src", "*.xrl", "*.yrl"),
        package_manifests=("mix.exs",),
        interpreters=("elixir",),
        kin=("erlang",),
        has_file_modules=True,
        file_zones={
            "mix.exs": "config",
            "*.sh.eex": "config",  # these three make a release's scripts
            "*.bat.eex": "config",
            "*.args.eex": "config",
        },
        own_folder_zones={
            "config": "config",
            "priv/templates": "config",  # of generators, and not yet code
            "priv/repo": "script",  # migrations and seeds
        },
        only_beside={"config": "mix.exs"},
    ),
    "erlang": Language(
        title="Erlang",
        suffixes=(".erl", ".hrl", ".escript"),
        manifests=(
            *("rebar.config", "erlang.mk", "mix.exs", "*.app.src", "*.app.src.script", "*.app"),
            *("*.xrl", "*.yrl", "*.asn1", "*.asn", "*.peg"),  # each is a module
        ),
        package_manifests=("rebar.config", "erlang.mk"),
        interpreters=("escript",),
        kin=("elixir",),
        has_file_modules=True,
        file_zones={"*_SUITE.erl": "test", "*_tests.erl": "test"},
        folder_zones={"_build": "generated", "*_SUITE_data": "test"},
        only_beside={"_build": "rebar.config mix.exs dune-project Build.PL"},
    ),
    "clojure": Language(
        title="Clojure",
        suffixes=(".clj", ".cljs", ".cljc"),
        manifests=(
            *("deps.edn", "bb.edn", "shadow-cljs.edn", "project.clj", "build.boot"),
            "workspace.edn",  # Polylith's
        ),
        package_manifests=("deps.edn", "project.clj", "shadow-cljs.edn"),
        interpreters=("bb", "clojure", "clj"),
        kin=("java", "typescript"),
        has_file_modules=True,
        file_zones={"project.clj": "config", "build.clj": "config", "profiles.clj": "config"},
        folder_zones={".clj-kondo": "config", "clj-kondo.exports": "config"},
        only_beside={"build.clj": "deps.edn", "profiles.clj": "project.clj"},
    ),
    "haskell": Language(
        title="Haskell",
        suffixes=(".hs", ".lhs", ".hsc", ".chs", ".hsig", ".hs-boot", ".lhs-boot"),
        grammars=("tree_sitter_haskell",),
        manifests=(
            "*.cabal",
            "package.yaml",
            "cabal.project*",
            "*.project",
            "*.config",
            "stack.yaml",
        ),
        package_manifests=("*.cabal", "package.yaml"),
        interpreters=("runghc", "runhaskell", "stack", "cabal"),
        has_file_modules=True,
        file_zones={"Setup.hs": "config", "Setup.lhs": "config"},
        folder_zones={"dist-newstyle": "generated", ".stack-work": "generated"},
    ),
    "ocaml": Language(
        title="OCaml",
        suffixes=(".ml", ".mli", ".mll", ".mly"),
        grammars=("tree_sitter_ocaml",),
        manifests=("dune", "dune-file", "dune-project", "dune.*", "*.dune", "*.inc"),
        package_manifests=("dune-project",),
        interpreters=("ocaml", "utop"),
        has_file_modules=True,
        file_zones={"myocamlbuild.ml": "config", "pkg/pkg.ml": "config"},
        folder_zones={"_opam": "vendor"},
    ),
    "fsharp": Language(
        title="F#",
        suffixes=(".fs", ".fsi", ".fsx"),
        grammars=("tree_sitter_fsharp",),
        manifests=(
            "*.fsproj",
            "*.csproj",
            "*.props",
            "*.targets",
            "*.projitems",
            "paket.references",
        ),
        package_manifests=("*.fsproj",),
        kin=("csharp",),
        has_file_modules=True,
        file_zones={"build.fsx": "config", "*.fsx": "script", "AssemblyInfo.fs": "config"},
        folder_zones={"paket-files": "vendor", "fable_modules": "vendor"},
    ),
    "lua": Language(
        title="Lua",
        suffixes=(".lua",),
        grammars=("tree_sitter_lua",),
        manifests=("*.rockspec", ".gitignore"),
        package_manifests=("*.rockspec",),
        file_zones={"*_spec.lua": "test"},
        folder_zones={"lua_modules": "vendor"},
        interpreters=("lua", "luajit", "resty"),
        has_file_modules=True,
    ),
    "perl": Language(
        title="Perl",
        suffixes=(".pl", ".pm", ".t", ".psgi", ".PL"),
        grammars=("tree_sitter_perl",),
        manifests=("Makefile.PL", "Build.PL", "cpanfile", "dist.ini", "META.json", ".gitignore"),
        package_manifests=("Makefile.PL", "Build.PL", "dist.ini"),
        file_zones={"*.t": "test", "Makefile.PL": "config", "Build.PL": "config"},
        own_folder_zones={
            "t": "test",
            "xt": "test",
            "t/lib": "test",
            "blib": "generated",
            "local/lib/perl5": "vendor",
        },
        only_beside=dict.fromkeys(("t", "xt"), "Makefile.PL Build.PL cpanfile dist.ini"),
        interpreters=("perl",),
        has_file_modules=True,
    ),
    "r": Language(
        title="R",
        suffixes=(".R", ".r"),
        manifests=(
            "DESCRIPTION",
            "NAMESPACE",
            "*.Rproj",
            ".here",
            "renv.lock",
            "rhino.yml",
            ".gitignore",
        ),
        package_manifests=("DESCRIPTION",),
        file_zones={"RcppExports.R": "generated", "renv/activate.R": "generated"},
        own_folder_zones={
            "revdep": "config",
            "data-raw": "script",
            "vignettes": "script",
            "man-roxygen": "config",
        },
        only_beside={
            "data-raw": "DESCRIPTION",
            "vignettes": "DESCRIPTION",
            "man-roxygen": "DESCRIPTION",
        },
        interpreters=("Rscript",),
        has_file_modules=True,
    ),
    "bash": Language(
        title="Bash",
        suffixes=(".sh", ".bash", ".bats"),
        file_zones={"*.bats": "test", "*_spec.sh": "test"},
        interpreters=("sh", "bash", "dash", "ksh"),
        has_file_modules=True,
    ),
    "powershell": Language(
        title="PowerShell",
        suffixes=(".ps1", ".psm1", ".psd1"),
        file_zones={
            "*.Tests.ps1": "test",
            "*.tests.ps1": "test",
            "*.build.ps1": "config",
            "psakefile.ps1": "config",
            "psakeFile.ps1": "config",
            "psake.ps1": "config",
            "build.psd1": "config",
            "requirements.psd1": "config",
            "RequiredModules.psd1": "config",
            "PSScriptAnalyzerSettings.psd1": "config",
        },
        interpreters=("pwsh", "powershell"),
        has_file_modules=True,
    ),
    "zig": Language(
        title="Zig",
        suffixes=(".zig",),
        manifests=("build.zig", "build.zig.zon"),
        file_zones={"build.zig": "config"},
        folder_zones={
            "zig-cache": "generated",
            ".zig-cache": "generated",
            "zig-out": "generated",
            "zig-pkg": "vendor",
        },
        package_manifests=("build.zig",),
        has_file_modules=True,
    ),
    "nim": Language(
        title="Nim",
        suffixes=(".nim", ".nims"),
        manifests=("*.nimble", "nim.cfg", "*.nim.cfg", "*.nimcfg", "*.nims"),
        file_zones={"*.nims": "config"},
        folder_zones={"nimcache": "generated", "nimbledeps": "vendor"},
        package_manifests=("*.nimble",),
        has_file_modules=True,
    ),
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
