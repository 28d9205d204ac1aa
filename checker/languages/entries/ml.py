"""Entries of the registry."""

from archline.checker.languages.entries.language import Language

ENTRIES: dict[str, Language] = {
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
}
