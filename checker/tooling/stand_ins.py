"""The commands that well-known hooks, actions and defaults stand for, as data."""

from typing import NamedTuple


class Action(NamedTuple):
    """A GitHub action, as the command that it runs."""

    command: str
    input: str = "args"  # the one that gives more arguments
    default: str = ""


# What Travis runs for a language, unless it is given a `script`.
TRAVIS_SCRIPTS = {
    "go": "go test",
    "java": "mvn test",
    "node_js": "npm test",
    "ruby": "rake",
    "rust": "cargo test",
    "scala": "sbt test",
}

# What pre-commit's remote hooks run. Any other is taken to run the program that its id names.
HOOK_COMMANDS = {
    "archline-check": "archline hook",
    "biome-check": "biome check",
    "biome-ci": "biome ci",
    "biome-lint": "biome lint",
    "biome-format": "biome format",
    "cargo-check": "cargo check",
    "clippy": "cargo clippy",
    "go-build": "go build",
    "go-vet": "go vet",
    "go-vet-mod": "go vet",
    "golangci-lint": "golangci-lint run",
    "golangci-lint-full": "golangci-lint run",
    "golangci-lint-mod": "golangci-lint run",
    "lintr": "Rscript lintr::lint",
    "pyrefly-check": "pyrefly check",
    "ruff": "ruff check",
    "ruff-check": "ruff check",
    "ruff-format": "ruff format",
    "ty": "ty check",
    "ty-check": "ty check",
}

# By owner and name, in lower case.
ACTIONS = {
    "actions-rs/cargo": Action("cargo", "command"),
    "actions-rs/clippy-check": Action("cargo clippy"),
    "astral-sh/ruff-action": Action("ruff", default="check"),
    "burrunan/gradle-cache-action": Action("gradle", "arguments"),
    "chartboost/ruff-action": Action("ruff", default="check"),
    "clechasseur/rs-clippy-check": Action("cargo clippy"),
    "delaguardo/clojure-lint-action": Action("clj-kondo"),
    "dominikh/staticcheck-action": Action("staticcheck"),
    "eskatos/gradle-command-action": Action("gradle", "arguments"),
    "golangci/golangci-lint-action": Action("golangci-lint run"),
    "goreleaser/goreleaser-action": Action("goreleaser"),
    "gradle/gradle-build-action": Action("gradle", "arguments"),
    "haskell-actions/hlint-run": Action("hlint"),
    "haskell/actions/hlint-run": Action("hlint"),
    "invertase/github-action-dart-analyzer": Action("dart analyze"),
    "j178/prek-action": Action("pre-commit run", "extra-args"),
    "jakebailey/pyright-action": Action("pyright", "extra-args"),
    "lunarmodules/luacheck": Action("luacheck"),
    "ludeeus/action-shellcheck": Action("shellcheck"),
    "microsoft/psscriptanalyzer-action": Action("Invoke-ScriptAnalyzer"),
    "norio-nomura/action-swiftlint": Action("swiftlint"),
    "pre-commit/action": Action("pre-commit run", "extra_args"),
    "py-actions/flake8": Action("flake8"),
    "pyo3/maturin-action": Action("maturin", "command", default="build"),
    "redhat-plumbers-in-action/differential-shellcheck": Action("shellcheck"),
    "reviewdog/action-eslint": Action("eslint", "eslint_flags"),
    "reviewdog/action-golangci-lint": Action("golangci-lint run"),
    "reviewdog/action-rubocop": Action("rubocop"),
    "reviewdog/action-shellcheck": Action("shellcheck"),
    "rwe/actions-hlint-run": Action("hlint"),
    "zizmorcore/zizmor-action": Action("zizmor"),
}
