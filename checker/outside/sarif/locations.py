"""Where a result or a notification of one run stands."""

import re

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.wording import quote
from archline.checker.outside.runs import LONGEST_URI, Location
from archline.checker.outside.sarif.rules import Json, item_at

_ABSOLUTE = re.compile(r"/|[A-Za-z][A-Za-z0-9+.-]*:[/\\]")
_MOST_BASES = 20  # that lead on to one another. More are taken for a loop


class Locations:
    def __init__(self, run: Json) -> None:
        self._artifacts: list[Json] = run.get("artifacts", [])
        self._bases: dict[str, Json] = run.get("originalUriBaseIds", {})

    def of(self, holder: Json) -> Location:
        """The first of its locations that names a file, or else the file that was analysed."""
        for location in holder.get("locations", []):
            physical = location.get("physicalLocation", {})
            uri = self.uri_of(physical.get("artifactLocation", {}))
            if uri:
                return _in_file(uri, physical.get("region", {}))
        return Location(self.uri_of(holder.get("analysisTarget", {})))

    def uri_of(self, file: Json) -> str:
        """3.4.4 and 3.14.14. It stays relative if the log does not say where its base is."""
        if "uri" not in file:
            file = item_at(self._artifacts, file.get("index", -1)).get("location", {})
        uri: str = file.get("uri", "")[:LONGEST_URI]
        for _ in range(_MOST_BASES):
            base = self._bases.get(file.get("uriBaseId", ""))
            if base is None or not uri or _ABSOLUTE.match(uri):
                return uri.encode(errors="replace").decode()  # no name has half a surrogate pair
            if base.get("uri"):
                uri = f"{base['uri'][:LONGEST_URI].removesuffix('/')}/{uri}"
            file = base
        raise InvalidInput(f"the base id {quote(file.get('uriBaseId'))} leads round in a loop")


def _in_file(uri: str, region: Json) -> Location:
    """Some tools write 0 for the whole file, where they should leave the line out."""
    if region.get("startLine", 0) > 0:
        column = max(region.get("startColumn", 0), 0) or None
        return Location(uri, region["startLine"], column, last_line=region.get("endLine"))
    if region.get("charOffset", -1) >= 0:
        return Location(uri, offset=region["charOffset"])
    return Location(uri)


def logical_name(result: Json) -> str:
    """The function, type or package that a result is about, if it names one."""
    for location in result.get("locations", []):
        for logical in location.get("logicalLocations", []):
            return str(logical.get("fullyQualifiedName") or logical.get("name", ""))
    return ""
