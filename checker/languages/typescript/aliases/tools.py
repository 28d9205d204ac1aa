"""The aliases that hold in a folder, from the configs of tools at and above it."""

import posixpath
import re
from functools import cache

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import LimitExceeded
from archline.checker.files.paths import joined
from archline.checker.languages.support.manifests import as_table
from archline.checker.languages.typescript.aliases.alias import Alias, supplied, with_subpaths
from archline.checker.languages.typescript.aliases.import_maps import aliases_of_deno
from archline.checker.languages.typescript.files import (
    DENO_CONFIGS,
    Files,
    folder_and_above,
    is_named_for_tests,
)
from archline.checker.languages.typescript.names import is_relative
from archline.checker.languages.typescript.workspaces import Workspaces

_TOOLS = frozenset(
    """astro babel babelrc craco electron esbuild farm next nitro nuxt quasar rolldown rollup
    rsbuild rslib rspack svelte tsdown vite vitest vue webpack wxt""".split()
)
_CONFIG_NAME = r"(?:\w+(?:\.[\w-]+)*\.config|webpack|\.babelrc)(?:\.[\w-]+)*"
_CONFIG_SUFFIXES = (".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".json", ".babelrc")
_FOLDERS_OF_CONFIGS = ("config", "configs", ".config", "build", "webpack", "scripts")
_SIGN_OF_SETTING = r"[aA]lias|modules\s*:\s*[\[\w]|module-resolver|srcDir|files\s*:\s*\{"


class Tools:
    def __init__(self, files: Files, workspaces: Workspaces) -> None:
        self._files = files
        self._workspaces = workspaces
        self._defined_in = cache(self._read_folder)
        self._holding_in = cache(self._collect)

    def aliases_for(self, name: str, folder: str, is_test: bool) -> list[Alias]:
        """Those that fit a name, best first, with their `*` filled in."""
        applied = [alias.applied_to(name) for alias in self._holding_in(folder, is_test)]
        return [alias for alias in applied if alias]

    def _collect(self, importing_folder: str, is_test: bool) -> list[Alias]:
        aliases = []
        for folder in folder_and_above(importing_folder):
            deno = self._files.first(posixpath.join(folder, name) for name in DENO_CONFIGS)
            if deno:
                aliases += aliases_of_deno(self._files, deno, importing_folder)
            aliases += self._defined_in(folder, is_test)
            if folder in self._configs:
                is_test = False  # the configs further up run the tests of other projects
        return aliases

    def _read_folder(self, folder: str, is_test: bool) -> list[Alias]:
        aliases = []
        places: dict[str, str] = {}  # those that other settings give, by the setting's name
        configs = self._configs.get(folder, [])
        for path in configs:
            if is_test or not is_named_for_tests(path):
                aliases += self._read_config(path, folder, is_test, places)
        tools = set(map(_tool_of, configs))
        return aliases + self._of_package(folder) + self._of_frameworks(folder, tools, places)

    def _read_config(
        self, path: str, folder: str, is_test: bool, places: dict[str, str]
    ) -> list[Alias]:
        text = self._files.text(path)
        if not re.search(_SIGN_OF_SETTING, text):
            return []
        # Few repositories have such settings, and these load the parser.
        from archline.checker.languages.typescript.aliases.settings import settings_in
        from archline.checker.languages.typescript.aliases.tool_configs import (
            ToolConfig,
            settings_of_babel,
        )

        try:
            if path.endswith((".json", ".babelrc")):
                settings = list(settings_of_babel(self._files.manifest(path)))
            else:
                settings = list(settings_in(text, path, folder))
        except LimitExceeded as error:
            self._files.codebase.report_unreadable(path, 1, error.cause)
            return []
        config = ToolConfig(_tool_of(path), folder)
        aliases = []
        for setting in settings:
            if is_test or not setting.is_for_tests:
                aliases += config.aliases(setting)
                place = config.place(setting.value)
                if place is not None:
                    places[setting.name] = place
        return aliases

    def _of_package(self, folder: str) -> list[Alias]:
        """Those in a package.json, for Parcel and for `module-alias`."""
        manifest = self._files.package_json(folder)
        aliases = []
        for field in ("alias", "_moduleAliases"):
            for key, value in as_table(manifest.get(field)).items():
                if not isinstance(value, str) or "*" in key:
                    continue
                if field == "alias" and not is_relative(value):
                    aliases += with_subpaths(key, name=value)
                else:
                    aliases += with_subpaths(key, [joined(folder, value)])
        return aliases

    def _of_frameworks(self, folder: str, tools: set[str], places: dict[str, str]) -> list[Alias]:
        """The aliases that a framework gives without being asked."""
        aliases = []
        if "svelte" in tools or self._depends_on("@sveltejs/kit", folder):
            aliases += with_subpaths("$lib", [places.get("lib", joined(folder, "src/lib"))])
        if "nuxt" in tools:
            sources = [joined(folder, "app"), folder]  # where Nuxt 4 has them, and where 3 did
            if "srcDir" in places:
                sources = [places["srcDir"]]
            for key in ("~/", "@/"):
                aliases += with_subpaths(key, sources)
            for key in ("~~/", "@@/"):
                aliases += with_subpaths(key, [folder])
            for name in ("shared", "server"):
                aliases += with_subpaths(f"#{name}", [joined(folder, name)])
        if "nuxt" in tools or self._depends_on("@nuxt/kit", folder):
            aliases += supplied("#*")
        if self._depends_on("@vue/cli-service", folder):
            aliases += with_subpaths("@/", [joined(folder, "src")])
        if self._depends_on("@docusaurus/core", folder):
            aliases += with_subpaths("@site/", [folder])
        return aliases

    def _depends_on(self, package: str, folder: str) -> bool:
        return self._workspaces.wanted_in(folder, package) is not None

    @cached_property
    def _configs(self) -> dict[str, list[str]]:
        """The configs of the known tools, by the folder that each is run in."""
        configs: dict[str, list[str]] = {}
        for path in self._files.codebase.tree.paths:
            if ".config." not in path and "webpack." not in path and ".babelrc" not in path:
                continue
            folder, name = posixpath.split(path)
            if not name.endswith(_CONFIG_SUFFIXES) or _tool_of(name) not in _TOOLS:
                continue
            if not re.fullmatch(_CONFIG_NAME, name):
                continue
            is_package = joined(folder, "package.json") in self._files.paths
            while posixpath.basename(folder) in _FOLDERS_OF_CONFIGS and not is_package:
                folder = posixpath.dirname(folder)
                is_package = joined(folder, "package.json") in self._files.paths
            configs.setdefault(folder, []).append(path)
        return configs


def _tool_of(path: str) -> str:
    tool, _, _ = posixpath.basename(path).removeprefix(".").partition(".")
    return tool
