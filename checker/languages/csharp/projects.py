"""The projects that `.csproj` files describe."""

from posixpath import dirname

from archline.canonical.base.errors import InvalidInput
from archline.checker.files.paths import folders_above
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.support.manifests import read_manifest


class Projects:
    """A project is known by its folder."""

    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._manifests = [path for path in codebase.tree.paths if path.endswith(".csproj")]
        self._folders = {dirname(path) for path in self._manifests}

    def of(self, path: str) -> str | None:
        """The nearest project above a file."""
        for folder in folders_above(path):
            if folder in self._folders:
                return folder
        return None

    def using_items(self) -> list[tuple[str, str, str]]:
        """The project, name and alias of each `<Using>` item."""
        items = []
        for path in self._manifests:
            for name, alias in read_manifest(self._codebase, path, _using_items) or []:
                items.append((dirname(path), name, alias))
        return items


def _using_items(data: bytes) -> list[tuple[str, str]]:
    from xml.etree import ElementTree  # for start-up time

    try:
        root = ElementTree.fromstring(data)
    except ElementTree.ParseError as error:
        line, _ = error.position
        raise InvalidInput(f"it cannot be read as XML: {error}", line) from None
    except (ValueError, LookupError) as error:  # it declares an encoding that cannot be used
        raise InvalidInput(f"it cannot be read as XML: {error}") from None
    items = []
    for item in root.iterfind(".//{*}Using[@Include]"):
        for name in item.attrib["Include"].split(";"):
            items.append((name.strip(), item.get("Alias", "")))
    return items
