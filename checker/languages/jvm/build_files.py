"""What one `pom.xml` or Gradle script says of its module's dependencies."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from archline.checker.languages.support.lexed_manifests import manifest_text
from archline.checker.languages.support.xml_manifests import parse_xml

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# Maven reads HTML's entities too, as in a developer's name.
_ENTITY = re.compile(rb"&[A-Za-z][A-Za-z0-9]*+;")
_GRADLE = re.compile(
    r"""//[^\n]*+ | /\*.*?(?:\*/|\Z)
    | \bproject\s*+\(\s*+(?:path\s*+[:=]\s*+)?(?:["'](?P<project>[^"'\n]*+)["']|(?P<computed>\w))
    | \bprojects\.(?P<accessor>[\w.]++)
    | \bgroup\s*+(?:=\s*+)?["'](?P<group>[\w.-]++)["'](?!\s*+[,)])
    | \bgroup\s*+[:=]\s*+["'](?P<named_group>[\w.-]++)["']
        \s*+,\s*+name\s*+[:=]\s*+["'](?P<named_artifact>[\w.-]++)["']
    | ["'](?P<short_group>[\w.-]++):(?P<short_artifact>[\w.-]++)(?::[^"'\n]*+)?["']
    | "(?>\\.|[^"\\\n])*+"? | '(?>\\.|[^'\\\n])*+'?""",
    re.VERBOSE | re.DOTALL,
)


class Artifact(NamedTuple):
    group: str
    name: str


class BuildFile(NamedTuple):
    artifact: Artifact = Artifact("", "")  # that it builds
    parent: Artifact | None = None  # whose dependencies it has too
    dependencies: Sequence[Artifact] = ()
    projects: Sequence[str] = ()  # that it depends on, as Gradle's `:a:b`. "" is a computed one


def parse_pom(data: bytes) -> BuildFile:
    root = parse_xml(_ENTITY.sub(b"_", data))
    parent = None
    group = _text(root, "groupId")
    for element in root.iterfind("parent"):
        parent = Artifact(_text(element, "groupId"), _text(element, "artifactId"))
        group = group or parent.group
    own = Artifact(group, _text(root, "artifactId"))

    properties = {"project.groupId": own.group, "project.artifactId": own.name}
    if parent:
        properties["project.parent.groupId"] = parent.group
        properties["project.parent.artifactId"] = parent.name
    for element in root.iterfind("properties/*"):
        properties[element.tag] = (element.text or "").strip()

    def expanded(element: "Element", tag: str) -> str:
        text = _text(element, tag)
        return re.sub(r"\$\{([\w.-]++)\}", lambda found: properties.get(found[1], found[0]), text)

    dependencies = []
    for holder in [root, *root.iterfind("profiles/profile")]:
        for element in holder.iterfind("dependencies/dependency"):
            artifact = Artifact(expanded(element, "groupId"), expanded(element, "artifactId"))
            dependencies.append(artifact)
    return BuildFile(own, parent, dependencies)


def _text(element: "Element", tag: str) -> str:
    return element.findtext(tag, "").strip()


def parse_gradle(data: bytes) -> BuildFile:
    """What a script spells out. It is a program, so that may not be all."""
    group = ""
    dependencies = []
    projects = []
    for found in _GRADLE.finditer(manifest_text(data)):
        if found["project"] or found["computed"]:
            projects.append(found["project"] or "")
        elif found["accessor"]:
            projects.append(found["accessor"].replace(".", ":"))
        elif found["group"]:
            group = group or found["group"]
        elif found["named_group"]:
            dependencies.append(Artifact(found["named_group"], found["named_artifact"]))
        elif found["short_group"]:
            dependencies.append(Artifact(found["short_group"], found["short_artifact"]))
    return BuildFile(Artifact(group, ""), None, dependencies, projects)
