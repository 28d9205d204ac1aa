"""Sorting source files by what they are for. Only production code and scripts are judged."""

from collections.abc import Mapping, Sequence

from archline.checker.files.globs import any_covers, path_matcher
from archline.checker.files.tree import Tree

ZONES = ("production", "script", "test", "config", "generated", "vendor")
JUDGED = ("production", "script")

# The usual names, each by the first zone that has it.
_FOLDERS = {
    "vendor": "vendor vendored _vendor third_party third-party node_modules site-packages .venv",
    "generated": "generated __generated__ dist",
    "test": "tests test __tests__ __mocks__ testdata e2e js_tests benches",
    "script": "scripts",
}
# Deeper down, these are as likely to be a part of the product.
_AT_THE_ROOT = dict.fromkeys(("spec", "fixtures"), "test") | dict.fromkeys(
    ("docs", "examples", "benchmarks", "tools"), "script"
)
_ENDINGS = {
    "vendor": ".min.js",
    "generated": "_pb2.py _pb2.pyi _pb2_grpc.py .pb.go .pb.cc .pb.h .g.cs .Designer.cs _gen.go",
    "test": "_test.py _test.go _test.c _test.cc _test.cpp /conftest.py /tests.py /tests.rs",
    "config": "/setup.py /noxfile.py /docs/conf.py /docs/source/conf.py /doc/conf.py /build.rs",
}
_SCRIPT_INFIXES = {"test": "test", "spec": "test", "generated": "generated", "config": "config"}
_BY_FOLDER = {name: zone for zone, names in _FOLDERS.items() for name in names.split()}
_BY_ENDING = [(tuple(endings.split()), zone) for zone, endings in _ENDINGS.items()]
_ALL_ENDINGS = tuple(ending for endings, _ in _BY_ENDING for ending in endings)
_RANK = ("vendor", "generated", "test", "config", "script", "production")


class Zones:
    """`configured` has path globs by zone. They come before the usual names."""

    def __init__(
        self, tree: Tree, configured: Mapping[str, Sequence[str]], excluded: Sequence[str] = ()
    ) -> None:
        self._excluded = excluded
        self._tree = tree
        self._configured = [
            (zone, path_matcher(glob or "**"))
            for zone in ZONES
            for glob in configured.get(zone, ())
        ]
        self._folders = {"": "production"}

    def of(self, path: str) -> str:
        for zone, matches in self._configured:
            if matches(path):
                return zone
        folder, _, name = path.rpartition("/")
        around = self._folders.get(folder) or self._of_folder(folder)
        if around not in JUDGED:
            return around
        return self._of_name(path, name) or around

    def is_judged(self, path: str) -> bool:
        return self.of(path) in JUDGED and not (self._excluded and any_covers(self._excluded, path))

    def _of_folder(self, folder: str) -> str:
        zone, above = "production", ""
        for name in folder.split("/"):
            own = _BY_FOLDER.get(name, "test" if name.endswith(".Tests") else zone)
            own = own if above else _AT_THE_ROOT.get(name, own)
            # Inside a Python package, `test` is a part of the product, as `django.test` is.
            if name == "test" and self._tree.has(f"{above}__init__.py"):
                own = zone
            zone, above = min(zone, own, key=_RANK.index), f"{above}{name}/"
        self._folders[folder] = zone
        return zone

    def _of_name(self, path: str, name: str) -> str | None:
        if name.startswith("test_") and name.endswith(".py"):
            return "test"
        rooted = f"/{path}"
        if name.count(".") == 1 and not rooted.endswith(_ALL_ENDINGS):
            return None if name[0] != "." else "config"
        for endings, zone in _BY_ENDING:
            if rooted.endswith(endings):
                is_module = name == "setup.py" and self._tree.has(path[:-8] + "__init__.py")
                return None if is_module else zone
        stem, *infixes, _ = name.split(".")
        zone_of_infix = _SCRIPT_INFIXES.get(infixes[-1]) if infixes else None
        if zone_of_infix == "config" and "/src/" in rooted:
            return None  # `app.config.ts` is the application's own code
        return zone_of_infix if stem else "config"
