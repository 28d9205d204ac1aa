"""The rule that a result names, and what the result takes from it: its id, level and message."""

import re
from typing import Any, NamedTuple

Json = dict[str, Any]

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(\d{1,6})\}")
# `[words](3)` points at another location of the same result (3.11.6).
_INNER_LINK = re.compile(r"\[([^\][]*)\]\(\d+\)")
_LONGEST_TEMPLATE = 4000


class Rule(NamedTuple):
    id: str
    descriptor: Json  # empty if the log does not describe it
    component: Json  # the driver, or the extension that has the rule


class Rules:
    """The rules of one run."""

    def __init__(self, run: Json) -> None:
        self._driver: Json = run["tool"]["driver"]
        self._extensions: list[Json] = run["tool"].get("extensions", [])
        self._components_by_guid: dict[object, Json] = {
            each.get("guid"): each for each in self._extensions
        }
        self._descriptors: dict[tuple[int, str], Json] = {}  # by component, and id or guid
        for component in (self._driver, *self._extensions):
            for descriptor in component.get("rules", []):
                for key in filter(None, (descriptor.get("id"), descriptor.get("guid"))):
                    self._descriptors.setdefault((id(component), key), descriptor)

        invocations = run.get("invocations", [])
        self._usual_invocation = 0 if len(invocations) == 1 else -1  # 3.48.6
        self._overrides: dict[tuple[int, str], str] = {}  # levels, by invocation and rule
        for position, invocation in enumerate(invocations):
            for override in invocation.get("ruleConfigurationOverrides", []):
                rule = self._find(override.get("descriptor", {}))
                self._overrides[position, rule.id] = override.get("configuration", {}).get("level")

    def of(self, result: Json) -> Rule:
        """3.27.7."""
        reference = {"id": result.get("ruleId", ""), "index": result.get("ruleIndex", -1)}
        return self._find(reference | result.get("rule", {}))

    def level_of(self, result: Json, rule: Rule) -> str:
        """3.27.10."""
        if "level" in result:
            return str(result["level"])
        if result.get("kind", "fail") != "fail":
            return "none"
        invocation = result.get("provenance", {}).get("invocationIndex", self._usual_invocation)
        override = self._overrides.get((invocation, rule.descriptor.get("id", rule.id)))
        usual = rule.descriptor.get("defaultConfiguration", {}).get("level")
        return override or usual or "warning"

    def _find(self, reference: Json) -> Rule:
        """3.52.3. An id may have one part more than that of its descriptor, as in `CA5350/md5`."""
        component = self._component(reference.get("toolComponent", {}))
        rule_id = reference.get("id", "")
        descriptor = item_at(component.get("rules", []), reference.get("index", -1))
        for key in (reference.get("guid", ""), rule_id, rule_id.rpartition("/")[0]):
            descriptor = descriptor or self._descriptors.get((id(component), key), {})
        return Rule(rule_id or descriptor.get("id", ""), descriptor, component)

    def _component(self, reference: Json) -> Json:
        """3.54.2."""
        if "index" in reference:
            return item_at(self._extensions, reference["index"]) or self._driver
        if "guid" in reference:
            return self._components_by_guid.get(reference["guid"], self._driver)
        return self._driver


def item_at(items: list[Json], index: int) -> Json:
    """The item, or an empty one if there is none."""
    if 0 <= index < len(items):
        return items[index]
    return {}


def message_of(result: Json, rule: Rule) -> str:
    """3.11.7."""
    message = result.get("message", {})
    text = text_of(message)
    if not text and "id" in message:
        stored = rule.descriptor.get("messageStrings", {}).get(message["id"])
        stored = stored or rule.component.get("globalMessageStrings", {}).get(message["id"], {})
        text = text_of({**message, **stored})
    return text or text_of(rule.descriptor.get("shortDescription", {}))


def text_of(message: Json) -> str:
    """The message with its placeholders filled in (3.11.5).

    Few tools double their braces as they should, so those of a plain text are left as they are.
    """
    text: str = message.get("text") or message.get("markdown", "")
    text = _INNER_LINK.sub(r"\1", text[:_LONGEST_TEMPLATE])
    if "arguments" not in message and "id" not in message:
        return text
    arguments: list[str] = message.get("arguments", [])

    def filled(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0][0]
        if int(match[1]) < len(arguments):
            return arguments[int(match[1])][:_LONGEST_TEMPLATE]
        return match[0]

    return _PLACEHOLDER.sub(filled, text)
