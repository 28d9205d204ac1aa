"""Entries of the registry."""

from archline.checker.languages.entries.language import Language

ENTRIES: dict[str, Language] = {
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
}
