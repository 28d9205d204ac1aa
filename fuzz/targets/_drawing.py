"""Graph documents made from bytes. Mutated JSON is seldom a graph, and nearly all of these are."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

_IDS = ("a", "b", "c", "d", "e", "f", "n1", "end", "a b", '<&">', "é\n", "7")
_AREAS = ("p", "q", "<r>")
_PLAIN_TEXTS = ("", " ", "n1", "Orders", "x" * 300, "many words " * 30)
_ODD_CHARACTERS = ("a\nb", "a\r\n", "\0\x1b\x85\u2028\ufffe", "字\U0001f600\u0301")
_MARKUP = ("</text><script>", '" onload="', "]]>&amp;<!--", "<br>#35;\\n%%{")
_TEXTS = (*_PLAIN_TEXTS, *_ODD_CHARACTERS, *_MARKUP)
_NUMBERS = (0, 10, 35, 100, 240, 400, 900, -300, 0.5, 1, 10**7, -(10**9), 1e300, 10**30)
_ODD_VALUES = (None, True, False, 0, [], {}, ["a", 1], {"a": "b"}, [["a"]])
_SEEDS = 60
_SEED_BYTES = 200


class Choices:
    """Each choice uses up a byte or more. With none left, it is the first option."""

    def __init__(self, data: bytes) -> None:
        self._bytes = iter(data)

    def below(self, limit: int) -> int:
        return next(self._bytes, 0) % limit

    def one_of(self, options: Sequence[Any]) -> Any:
        return options[self.below(len(options))]

    def id(self) -> str:
        return self.one_of(_IDS)

    def number(self) -> float:
        return self.one_of(_NUMBERS)

    def text(self) -> str:
        if self.below(4) < 3:
            return self.one_of(_TEXTS)
        return bytes(self.below(256) for _ in range(self.below(12))).decode(errors="ignore")

    def fields(self, keys: Sequence[str]) -> dict[str, Any]:
        record: dict[str, Any] = {}
        for _ in range(self.below(5)):
            key = self.one_of(keys)
            if self.below(16) == 15:
                record[key] = self.one_of(_ODD_VALUES)
            elif key in ("x", "w"):
                record[key] = self.number()
                record[{"x": "y", "w": "h"}[key]] = self.number()
            else:
                record[key] = self._value_of(key)
        return record

    def node_fields(self) -> dict[str, Any]:
        places = ("x", "x", "w", "parent", "parent", "lane", "region", "pinned")
        return self.fields((*places, "label", "kind", "container", "declared", "refs"))

    def edge_fields(self) -> dict[str, Any]:
        return self.fields(("label", "directed", "kind"))

    def document(self) -> dict[str, Any]:
        """It may have a loop of parents."""
        names = dict.fromkeys(self.id() for _ in range(self.below(12)))
        nodes = [{"id": name, **self.node_fields()} for name in names]
        edges = []
        for _ in range(self.below(12)):
            edges.append({"from": self.id(), "to": self.id(), **self.edge_fields()})
        document = {"nodes": nodes, "edges": edges, **self.fields(("title",))}
        for _ in range(self.below(4)):
            table = self.one_of(("lanes", "regions", "labels", "panels", "kinds"))
            entry = self.fields(("x", "w", "label", "text", "node", "members"))
            document.setdefault(table, {})[self.one_of(_AREAS)] = entry
        if self.below(8) == 7:
            return _with_positional_ids(document)
        return document

    def _value_of(self, key: str) -> Any:
        if key in ("parent", "node"):
            return self.id()
        if key == "members":
            return [self.id(), self.id()]
        if key == "refs":
            return [self.text()]
        if key in ("lane", "region", "kind"):
            return self.one_of(_AREAS)
        if key in ("pinned", "container", "declared", "directed"):
            return self.one_of((True, False))
        return self.text()


def _with_positional_ids(document: dict[str, Any]) -> dict[str, Any]:
    """As D3 writes a graph."""
    numbers = {node.pop("id"): number for number, node in enumerate(document["nodes"])}
    for edge in document["edges"]:
        edge["from"] = numbers.get(edge["from"], 0)
        edge["to"] = numbers.get(edge["to"], 1)
    return document


def random_seeds() -> Iterator[bytes]:
    for number in range(_SEEDS):
        yield random.Random(number).randbytes(_SEED_BYTES)
