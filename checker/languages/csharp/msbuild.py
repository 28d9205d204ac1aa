"""The items of a project file, with those of the files that it imports."""

import re
from collections.abc import Callable
from posixpath import basename, dirname, splitext
from typing import TYPE_CHECKING, NamedTuple

from archline.checker.files.globs import covered
from archline.checker.files.paths import folders_above, joined
from archline.checker.files.tree import Tree
from archline.checker.languages.support.truth import Truth, all_of, any_of

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

REMOVED_SOURCE = "Compile Remove"  # the kind of an item that takes files out of a project

_PROPERTY = re.compile(r"\$\(([\w-]++)\)")
_FILE_ABOVE = re.compile(r"::Get(?:Path|DirectoryName)OfFileAbove\b", re.IGNORECASE)
_FILE_NAME = re.compile(r"(?<![\w.-])[\w-]++(?>\.[\w-]++)++")
_COMPARISON = re.compile(r"\s*+'([^']*+)'\s*+([=!]=)\s*+'([^']*+)'\s*+")
_TEXT_TEST = re.compile(
    r"\s*+(!?)\$\((\w++)\.(EndsWith|StartsWith|Contains)\(['`]([^'`]*+)['`]\)\)\s*+"
)
_LONGEST_VALUE = 10_000  # a property that repeats itself doubles with each line


class Item(NamedTuple):
    kind: str  # such as "Using" or "ProjectReference"
    name: str  # a path starts with `/` for the repository's root, or else at the project's folder
    alias: str = ""


def items_of(project: str, tree: Tree, read: "Callable[[str], Element | None]") -> list[Item]:
    """As MSBuild finds them: all properties first, and then the items in order.

    What depends on a condition that cannot be decided here counts as included, and not as removed.
    """
    evaluation = _Evaluation(project, tree, read)
    evaluation.import_files([*evaluation.nearest("Directory.Build.props", project), project])
    evaluation.import_files(evaluation.nearest("Directory.Build.targets", project))
    return evaluation.items()


def path_from(folder: str, value: str) -> str:
    """The path in the tree that a value means."""
    value = value.replace("\\", "/")
    if value.startswith("/"):
        return joined("", value.lstrip("/"))
    return joined(folder, value)


def name_of(project: str) -> str:
    """The name of a project's file in lower case, less any property in front of it."""
    stem, _ = splitext(basename(project.replace("\\", "/")))
    return stem.rpartition(")")[2].lower()


class _Step(NamedTuple):
    """An element that is yet to be read."""

    path: str  # of its file
    element: "Element | None"  # None for the whole file
    is_certain: bool  # False under a condition that cannot be decided


class _Evaluation:
    def __init__(self, project: str, tree: Tree, read: "Callable[[str], Element | None]") -> None:
        self._tree = tree
        self._read = read
        self._imported: set[str] = set()
        self._groups: list[tuple[str, Element, bool]] = []  # with its file, and if it is certain
        self._properties = {
            "msbuildprojectname": splitext(basename(project))[0],
            "msbuildprojectdirectory": f"/{dirname(project)}",
            "msbuildprojectextension": splitext(project)[1],
        }

    def nearest(self, name: str, below: str) -> list[str]:
        """The nearest file of that name above a path, if there is one that is not yet imported."""
        for folder in folders_above(below):
            path = joined(folder, name)
            if self._tree.has(path) and path not in self._imported:
                return [path]
        return []

    def import_files(self, paths: list[str]) -> None:
        """Reads them, and each file that they import at the place of its `Import`."""
        waiting = [_Step(path, None, is_certain=True) for path in reversed(paths)]
        while waiting:
            waiting += reversed(self._steps_after(waiting.pop()))

    def _steps_after(self, step: _Step) -> list[_Step]:
        """Takes one step, and returns those inside it."""
        path, element, is_certain = step
        if element is None:
            return self._open(path, is_certain)
        if element.tag in ("PropertyGroup", "ItemGroup"):
            self._read_group(path, element, is_certain)
            return []
        holds = self._holds(path, element)
        if holds is False or element.tag in ("Target", "ItemDefinitionGroup"):
            return []
        # The usual condition on the file above only asks whether there is one.
        holds = holds or bool(_FILE_ABOVE.search(element.get("Project", "")))
        is_certain = is_certain and holds and element.tag != "Otherwise"
        if element.tag == "Import":
            files = self._imported_by(path, element.get("Project", ""))
            return [_Step(file, None, is_certain) for file in files]
        if element.find("*[@Include]") is not None:
            self._read_group(path, element, is_certain)
            return []
        return [_Step(path, child, is_certain) for child in element]

    def _open(self, path: str, is_certain: bool) -> list[_Step]:
        if path in self._imported:
            return []
        self._imported.add(path)
        root = self._read(path)
        if root is None:
            return []
        return [_Step(path, child, is_certain) for child in root]

    def items(self) -> list[Item]:
        items: dict[tuple[str, str], list[Item]] = {}
        for path, group, is_certain in self._groups:
            group_holds = self._holds(path, group)
            for element in group:
                holds = all_of([group_holds, self._holds(path, element)])
                if holds is False:
                    continue
                alias = element.get("Alias") or element.findtext("Alias", "")
                for name in self._names(path, element.get("Include", "")):
                    item = Item(element.tag, name, alias.strip())
                    items.setdefault((element.tag, name.lower()), []).append(item)
                if holds and is_certain:
                    for name in self._names(path, element.get("Remove", "")):
                        items.pop((element.tag, name.lower()), None)
                        if element.tag == "Compile":  # its files need no `Include`
                            items[REMOVED_SOURCE, name] = [Item(REMOVED_SOURCE, name)]
        return [item for alike in items.values() for item in alike]

    def _read_group(self, path: str, group: "Element", is_certain: bool) -> None:
        if group.tag != "PropertyGroup":
            self._groups.append((path, group, is_certain))
            return
        group_holds = self._holds(path, group)  # once, as the group may set what it asks about
        for element in group:
            name = element.tag.lower()
            holds = all_of([group_holds, self._holds(path, element)])
            sets_default = f"$({name})" in element.get("Condition", "").lower()
            if holds is False:
                continue
            if (holds and is_certain) or (sets_default and name not in self._properties):
                self._properties[name] = self._expanded(path, element.text or "").strip()
            else:
                self._properties.pop(name, None)

    def _imported_by(self, path: str, project: str) -> list[str]:
        """The files that the `Project` of an `Import` names."""
        if _FILE_ABOVE.search(project):
            names = _FILE_NAME.findall(self._expanded(path, project))
            if not names:
                return []
            return self.nearest(names[-1], dirname(path))
        files: list[str] = []
        for name in self._names(path, project):
            pattern = path_from(dirname(path), name)
            if "*" in pattern:
                files += covered(pattern, self._tree.paths)
            elif self._tree.has(pattern):
                files.append(pattern)
        return files

    def _names(self, path: str, value: str) -> list[str]:
        names = [name.strip() for name in self._expanded(path, value).split(";")]
        return list(filter(None, names))

    def _expanded(self, path: str, value: str) -> str:
        """A value with each property that is known in its place."""
        if "$" not in value:
            return value
        self._properties["msbuildthisfiledirectory"] = f"/{dirname(path)}/"
        self._properties["msbuildthisfile"] = basename(path)
        new = _PROPERTY.sub(lambda found: self._properties.get(found[1].lower(), found[0]), value)
        if len(new) > _LONGEST_VALUE:
            return value
        return new

    def _holds(self, path: str, element: "Element") -> Truth:
        condition = element.get("Condition", "")
        if not condition:
            return True
        choices = []
        for choice in re.split(r"(?i)\bor\b", condition):
            terms = re.split(r"(?i)\band\b", choice)
            values = [self._value_of(path, term) for term in terms]
            if any(term.count("(") != term.count(")") for term in terms):
                return None
            choices.append(all_of(values))
        return any_of(choices)

    def _value_of(self, path: str, term: str) -> Truth:
        test = _TEXT_TEST.fullmatch(term)
        if test and test[2].lower() in self._properties:
            negation, name, method, part = test.groups()
            value = self._properties[name.lower()]
            results = {
                "EndsWith": value.endswith(part),
                "StartsWith": value.startswith(part),
                "Contains": part in value,
            }
            if "$(" not in value:
                return results[method] != bool(negation)
        comparison = _COMPARISON.fullmatch(self._expanded(path, term))
        if comparison is None or "(" in comparison[0]:
            return None
        is_equal = comparison[1].lower() == comparison[3].lower()
        return is_equal == (comparison[2] == "==")
