"""The tools that archline knows, as data."""

from archline.checker.tooling.tool import Kind, Sarif, Tool

_LINTS: tuple[Kind, ...] = ("linter",)
_TYPES: tuple[Kind, ...] = ("type checker",)
_BOTH = _LINTS + _TYPES
_ANY = ""
_TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".astro")
_GRADLE = "gradle gradlew"
_MAVEN = "mvn mvnw"
_SBT = "sbt sbtx mill millw scala-cli"


def _word(words: str) -> str:
    """A pattern for arguments that include one of the words, each of which is a pattern."""
    return rf"(?:^| )(?:{'|'.join(words.split())})(?: |$)"


def _subcommand(words: str) -> str:
    """The same, for the first argument that is no option."""
    return rf"^(?>[-+]\S*+ )*+(?:{'|'.join(words.split())})(?: |$)"


def _in_jvm_build(plugins: str) -> tuple[str, ...]:
    names = ("pom.xml", "*.gradle", "*.gradle.kts", "*.versions.toml")
    return tuple(f"{name} {plugin}" for name in names for plugin in plugins.split())


def _jvm_linter(name: str, languages: str, plugins: str) -> Tool:
    """One that has a task or goal of its own name, and that a full build runs too."""
    task = name.lower()
    own_task = rf"(?i)(?:^|[ :]){task}(?!\w*format)"
    return Tool(
        name,
        languages,
        _LINTS,
        {task: _ANY, f"{_GRADLE} {_MAVEN}": own_task},
        _in_jvm_build(plugins),
        plugin_of={_GRADLE: _word(r"(?:\S*:)?(?:check|build)"), _MAVEN: _MAVEN_BUILDS},
        unless=rf"(?i)-D{task}\.skip(?!=false)|(?:-x|--exclude-task) (?:check|{task}\w*)(?: |$)",
    )


_NO_GOAL = r"|^(?>-\S++ ?)*+$"  # so that it runs the default one
_MAVEN_BUILDS = _word("compile test-compile test package verify install deploy") + _NO_GOAL
_GRADLE_BUILDS = (
    r"(?:^|[ :])(?:build|check\b|test|assemble|compile|jar|publish|bundle|connected|\w+Test)"
)
_JS_CONFIG = r"(?:^| )(?:-c|--config|--no-eslintrc|--no-config-lookup)\b"
_RUFF_CONFIGS = ("ruff.toml", ".ruff.toml", "pyproject.toml [tool.ruff")
_RUFF_OPTIONS = r"(?>(?:-[qsv]|--quiet|--silent|--verbose|--isolated|--config[= ]\S++) )*+"
_RUFF_CHORES = "(?:format|clean|rule|config)"
_RUFF_ONLY_SORTS = r"^(?!.*select[= ](?!I\d*(?: |$))).*--select[= ]"  # it selects `I` and no more
_MAKE_OPTIONS = r"-[Cf] \S++|-\S*+|\d++|\w++=\S*+"
_MAKE_CHORE = r"\S*\b(?:docs?|html|clean|format|fmt|lint)"
_ESLINT_CONFIGS = ("eslint.config.*", ".eslintrc*", 'package.json "eslintConfig"')
_SARIF_FORMATTER = "@microsoft/eslint-formatter-sarif"

# fmt: off
TOOLS = (
    Tool("archline", "", ("architecture check",), {"archline": _word("check hook review")},
         unless=_word("--prepare")),

    Tool("ruff", "python", _LINTS, {"ruff": f"^(?!{_RUFF_OPTIONS}{_RUFF_CHORES}(?: |$))"},
         _RUFF_CONFIGS, unless=_word("--fix-only -e") + f"|{_RUFF_ONLY_SORTS}",
         sarif=Sarif("ruff", "ruff check --output-format sarif", fix="ruff check --fix")),
    Tool("flake8", "python", _LINTS, {"flake8 pflake8 flakeheaven flakehell": _ANY},
         (".flake8", "setup.cfg [flake8]", "tox.ini [flake8]", "pyproject.toml [tool.flake8")),
    Tool("pylint", "python", _LINTS, {"pylint": _ANY},
         ("pylintrc", ".pylintrc", "pyproject.toml [tool.pylint", "setup.cfg [pylint")),
    Tool("pyflakes", "python", _LINTS, {"pyflakes": _ANY}),
    Tool("pycodestyle", "python", _LINTS, {"pycodestyle pep8": _ANY}),
    Tool("prospector", "python", _LINTS, {"prospector": _ANY}, (".prospector.y*ml",)),
    Tool("mypy", "python", _TYPES, {"mypy dmypy": _ANY, "pytest": _word("--mypy")},
         ("mypy.ini", ".mypy.ini", "pyproject.toml [tool.mypy", "setup.cfg [mypy")),
    Tool("pyright", "python", _TYPES, {"pyright basedpyright": _ANY},
         ("pyrightconfig.json", "pyproject.toml [tool.pyright",
          "pyproject.toml [tool.basedpyright")),
    Tool("ty", "python", _TYPES, {"ty": _word("check")},
         ("ty.toml", "pyproject.toml [tool.ty]", "pyproject.toml [tool.ty.")),
    Tool("pyrefly", "python", _TYPES, {"pyrefly": _word("check")},
         ("pyrefly.toml", "pyproject.toml [tool.pyrefly")),
    Tool("pyre", "python", _TYPES, {"pyre": _ANY}, (".pyre_configuration",)),
    Tool("pytype", "python", _TYPES, {"pytype": _ANY}),
    Tool("zuban", "python", _TYPES, {"zuban zmypy": _ANY}),
    Tool("bandit", "python", (), {"bandit": _ANY},
         (".bandit", "bandit.y*ml", ".bandit.y*ml", "pyproject.toml [tool.bandit"),
         sarif=Sarif("bandit", "bandit --quiet --format sarif --recursive {code}",
                     config_option="--configfile", options_by_config={".bandit": "--ini"})),

    Tool("ESLint", "typescript", _LINTS,
         {"eslint eslint_d": _ANY, "next ng vue-cli-service expo": "^lint"}, _ESLINT_CONFIGS,
         plugin_of={"nx": r"\blint\b"},
         needs_config_unless=_JS_CONFIG, unless=_word("--print-config --init"),
         sarif=Sarif("eslint", f"node_modules/.bin/eslint --format {_SARIF_FORMATTER} .",
                     fix="node_modules/.bin/eslint --fix .", package=_SARIF_FORMATTER)),
    Tool("Biome", "typescript", _LINTS, {"biome rome ultracite": _word("check ci lint")},
         ("biome.json", "biome.jsonc"), unless=r"--linter-enabled[= ]false",
         sarif=Sarif("biome",
                     "node_modules/.bin/biome lint --reporter=sarif --max-diagnostics=none",
                     fix="node_modules/.bin/biome lint --write")),
    Tool("oxlint", "typescript", _LINTS, {"oxlint": _ANY, "vp": "^(?:lint|check)"},
         (".oxlintrc.json*", "oxlint.config.*")),
    Tool("TSLint", "typescript", _LINTS, {"tslint": _ANY}, ("tslint.json",)),
    Tool("JSHint", "typescript", _LINTS, {"jshint": _ANY}, (".jshintrc",)),
    Tool("standard", "typescript", _LINTS, {"standard semistandard ts-standard": _ANY}),
    Tool("xo", "typescript", _LINTS, {"xo": _ANY}, ("xo.config.*", ".xo-config*")),
    Tool("deno lint", "typescript", _LINTS, {"deno": "^lint"}),
    Tool("tsc", "typescript", _TYPES,
         {"tsc tsgo vue-tsc tsc-files svelte-check": _ANY, "astro": "^check",
          "next ng nest": "^build", "nuxi nuxt": "^typecheck"},
         ("tsconfig*.json", "jsconfig.json"), unless=_word("--noCheck --init --showConfig --clean"),
         plugin_of={"nx": r"\btypecheck\b"},
         needs_config_unless=r"\.[cm]?tsx?(?: |$)|\.json\b", suffixes=_TYPESCRIPT),
    Tool("deno check", "typescript", _TYPES, {"deno": "^(?:check|test)"}, unless="--no-check"),
    Tool("Flow", "typescript", _TYPES, {"flow": "^(?:$|check|status)"}, (".flowconfig",)),

    Tool("golangci-lint", "go", _BOTH, {"golangci-lint": _word("run")}, (".golangci.*",),
         unless=r"--issues-exit-code[= ]0"),
    Tool("go vet", "go", _BOTH, {"go": "^vet"}),
    Tool("staticcheck", "go", _BOTH, {"staticcheck": _ANY}, ("staticcheck.conf",)),
    Tool("revive", "go", _LINTS, {"revive golint": _ANY}, ("revive.toml",)),
    Tool("go", "go", _TYPES,
         {"go": r"^(?:build|test|install(?!.*@))", "gotestsum ginkgo goreleaser": _ANY}),
    Tool("Clippy", "rust", _BOTH,
         {"cargo cross": _subcommand("(?:hack.*)?clippy"), "cargo-clippy": _ANY},
         ("clippy.toml", ".clippy.toml", "Cargo.toml lints.clippy")),
    Tool("rustc", "rust", _TYPES,
         {"cargo cross": _subcommand("build check test nextest llvm-cov tarpaulin hack"),
          "maturin wasm-pack": _word("build develop")}),

    _jvm_linter("Checkstyle", "java", "checkstyle"),
    _jvm_linter("PMD", "java", "pmd"),
    _jvm_linter("SpotBugs", "java", "spotbugs"),
    _jvm_linter("detekt", "kotlin", "detekt"),
    _jvm_linter("ktlint", "kotlin", "gradle.ktlint plugins.ktlint ktlint-maven kotlinter"),
    Tool("Error Prone", "java", _LINTS, {},
         _in_jvm_build("errorprone error_prone_core"),
         plugin_of={_GRADLE: _GRADLE_BUILDS, _MAVEN: _MAVEN_BUILDS}),
    Tool("Android Lint", "java kotlin", _LINTS, {_GRADLE: r"(?:^|[ :])lint(?:[A-Z]\w*)?(?: |$)"},
         ("lint.xml", "lint-baseline.xml")),
    Tool("the compiler", "java kotlin scala", _TYPES,
         {_GRADLE: _GRADLE_BUILDS, _MAVEN: _MAVEN_BUILDS, "javac kotlinc scalac ant": _ANY,
          _SBT: r"^(?!(?>(?:scalafmt|-)\S*+ ?)++$)"}),
    Tool("Scalafix", "scala", _LINTS, {"scalafix": _ANY, _SBT: "scalafix"}, (".scalafix.conf",)),
    Tool("dotnet", "csharp fsharp", _TYPES,
         {"dotnet": "^(?:build|test|publish|pack|run|msbuild|fake|cake|fsi)", "msbuild": _ANY}),
    Tool("FSharpLint", "fsharp", _LINTS, {"dotnet": "^fsharplint"}, ("fsharplint.json",)),

    Tool("clang-tidy", "c", _LINTS, {"clang-tidy run-clang-tidy": _ANY}, (".clang-tidy",)),
    Tool("Cppcheck", "c", _LINTS, {"cppcheck": _ANY}),
    Tool("cpplint", "c", _LINTS, {"cpplint": _ANY}, ("CPPLINT.cfg",)),
    Tool("the compiler", "c", _TYPES,
         {"cc gcc g++ clang clang++ ninja msbuild xcodebuild scons": _ANY,
          "make gmake": f"^(?!(?>(?:{_MAKE_OPTIONS}|{_MAKE_CHORE}) )*+{_MAKE_CHORE}$)",
          "cmake": _word("--build --workflow"), "meson": _word("compile test install"),
          "zig swift cargo dune cabal stack": _word("build test")}),
    Tool("SwiftLint", "swift", _LINTS, {"swiftlint": _ANY}, (".swiftlint.y*ml",)),
    Tool("swift-format", "swift", _LINTS, {"swift-format": "^lint", "swift": "^format lint"}),
    Tool("the compiler", "swift", _TYPES,
         {"swift tuist": _word("build test"), "xcodebuild fastlane": _ANY}),
    Tool("dart analyze", "dart", _BOTH,
         {"dart flutter melos": _word("analyze"), "dartanalyzer": _ANY},
         ("analysis_options.yaml",)),
    Tool("the compiler", "dart", _TYPES, {"dart flutter": _subcommand("test build compile")}),

    Tool("RuboCop", "ruby", _LINTS, {"rubocop": _ANY, "rake": _word("rubocop")}, (".rubocop.yml",),
         unless=_word("-x --fix-layout")),
    Tool("Standard", "ruby", _LINTS, {"standardrb": _ANY, "rake": _word("standard")},
         (".standard.yml",)),
    Tool("Sorbet", "ruby", _TYPES, {"srb": _word("tc typecheck")}),
    Tool("Steep", "ruby", _TYPES, {"steep": _word("check")}, ("Steepfile",)),
    Tool("PHPStan", "php", _TYPES, {"phpstan": _ANY}, ("phpstan*.neon*",)),
    Tool("Psalm", "php", _TYPES, {"psalm": _ANY}, ("psalm.xml*",), needs_config_unless=_JS_CONFIG),
    Tool("Phan", "php", _TYPES, {"phan": _ANY}),
    Tool("PHP_CodeSniffer", "php", _LINTS, {"phpcs": _ANY}, ("phpcs.xml*", ".phpcs.xml*")),
    Tool("PHPMD", "php", _LINTS, {"phpmd": _ANY}, ("phpmd.xml*",)),
    Tool("Credo", "elixir", _LINTS, {"mix": _word("credo")}, (".credo.exs",)),
    Tool("Dialyzer", "elixir erlang", _TYPES,
         {"mix rebar3": _word("dialyzer,?"), "dialyzer": _ANY}),
    Tool("the compiler", "elixir", _LINTS, {"mix": "compile.* --warnings-as-errors"}),
    Tool("Elvis", "erlang", _LINTS, {"elvis": _ANY, "rebar3": _word("lint,?")}, ("elvis.config",)),
    Tool("xref", "erlang", _LINTS, {"rebar3": _word("xref,?")}),
    Tool("clj-kondo", "clojure", _LINTS,
         {"clj-kondo": _ANY, "clojure clj lein bb": "clj-kondo", "clojure-lsp": "^diagnostics"}),
    Tool("Eastwood", "clojure", _LINTS, {"clojure clj lein": "eastwood"}),
    Tool("HLint", "haskell", _LINTS, {"hlint": _ANY}, (".hlint.yaml",), unless="--no-exit-code"),
    Tool("GHC", "haskell", _TYPES, {"cabal stack": _word(r"(?:v2-|new-)?(?:build|test)")}),
    Tool("the compiler", "ocaml", _TYPES,
         {"dune": _word("build runtest test"), "opam": r"^install (?!.*--deps-only).*\."}),
    Tool("the compiler", "zig", _TYPES, {"zig": r"^(?:build|test)"}),
    Tool("the compiler", "nim", _TYPES, {"nim nimble": _word(r"c cpp check build test\w*")}),
    Tool("Luacheck", "lua", _LINTS, {"luacheck": _ANY}, (".luacheckrc",)),
    Tool("selene", "lua", _LINTS, {"selene": _ANY}, ("selene.toml",)),
    Tool("Perl::Critic", "perl", _LINTS, {"perlcritic": _ANY}, (".perlcriticrc", "perlcriticrc")),
    Tool("lintr", "r", _LINTS, {"rscript r": r"lintr::|::lint_r"}, (".lintr",)),
    Tool("ShellCheck", "bash", _LINTS, {"shellcheck": _ANY}, (".shellcheckrc",)),
    Tool("PSScriptAnalyzer", "powershell", _LINTS, {"invoke-scriptanalyzer": _ANY},
         ("PSScriptAnalyzerSettings.psd1",)),
    Tool("gdlint", "gdscript", _LINTS, {"gdlint": _ANY}, ("gdlintrc", ".gdlintrc")),

    Tool("Semgrep", "", (), {"semgrep": _ANY}, (".semgrep.y*ml", "semgrep.y*ml"),
         sarif=Sarif("semgrep-oss",
                     "semgrep scan --sarif --quiet --metrics off --disable-version-check",
                     config_option="--config", needs_config=True)),  # or it would fetch rules
    Tool("zizmor", "", (), {"zizmor": _ANY}, ("zizmor.y*ml",),
         sarif=Sarif("zizmor", "zizmor --offline --format sarif .")),
)
# fmt: on

# With these arguments no tool is a gate.
NEVER_FAILS = _word("--version --help --exit-zero") + "|^(?:-?version|help|-V)$"
# To these a lone `-v` means "verbose". The rest print their version.
VERBOSE_WITH_V = "bandit flake8 mypy ninja pycodestyle pylint pytype ruff staticcheck".split()
