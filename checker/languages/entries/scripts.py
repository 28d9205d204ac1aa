"""Entries of the registry."""

from archline.checker.languages.entries.language import Language

ENTRIES: dict[str, Language] = {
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
}
