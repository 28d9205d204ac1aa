"""Reading a manifest in XML, such as `pom.xml` or a `.csproj`."""

from typing import TYPE_CHECKING

from archline.canonical.base.errors import InvalidInput

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


def parse_xml(data: bytes) -> "Element":
    """The root element, with no namespace left on any tag."""
    from xml.etree import ElementTree  # for start-up time

    try:
        root = ElementTree.fromstring(data)
    except ElementTree.ParseError as error:
        line, _ = error.position
        raise InvalidInput(f"it cannot be read as XML: {error}", line) from None
    except (ValueError, LookupError) as error:  # it declares an encoding that cannot be used
        raise InvalidInput(f"it cannot be read as XML: {error}") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root
