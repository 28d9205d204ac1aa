import json
from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st

from archline import parse_graph, serialize_graph
from archline.canonical.format.reader import GraphFile


class Number(NamedTuple):
    text: str


texts = st.text(max_size=6) | st.text('{}[],:"\\\n\u2028\x85 é', max_size=6)
numbers = st.sampled_from(["1.0", "-0", "1E3", "1e400", "2.50", "1e21", "0.1", "9" * 30]).map(
    Number
) | st.integers().map(lambda n: Number(str(n)))
values = st.recursive(
    st.none() | st.booleans() | texts | numbers,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)
records = st.dictionaries(st.sampled_from(["id", "to", "label", "x"]) | texts, values, max_size=4)
documents = st.fixed_dictionaries(
    {"nodes": st.lists(records, min_size=1, max_size=4)},
    optional={"edges": st.lists(records, max_size=3), "title": values, "zoom": values},
)


def written(value, rng=None, depth=0):
    """JSON text; with `rng`, in random spacing and with the keys of records shuffled."""

    def gap():
        return rng.choice(["", " ", "\n", "\t", "\r\n"]) if rng else ""

    if isinstance(value, Number):
        text = value.text
    elif isinstance(value, list):
        text = "[" + ",".join(written(item, rng, depth + 1) for item in value) + gap() + "]"
    elif isinstance(value, dict):
        keys = rng.sample(list(value), len(value)) if rng and depth != 1 else value
        members = (f"{written(k, rng)}:{written(value[k], rng, depth + 1)}" for k in keys)
        text = "{" + ",".join(members) + gap() + "}"
    else:
        text = json.dumps(value, ensure_ascii=bool(rng and rng.random() < 0.5))
    return gap() + text + gap()


def formatted(text):
    return GraphFile(text.encode()).formatted()


@given(documents)
def test_formatting_keeps_the_data(document):
    output = formatted(written(document))
    assert json.loads(output, parse_int=Number, parse_float=Number) == document


@given(documents)
def test_formatting_is_idempotent_by_every_route(document):
    output = formatted(written(document))
    assert GraphFile(output).is_canonical
    assert serialize_graph(parse_graph(output)) == output


@given(documents, st.randoms(use_true_random=False))
def test_spacing_and_key_order_are_ignored(document, rng):
    assert formatted(written(document, rng)) == formatted(written(document))


@given(documents, texts, st.data())
def test_editing_one_field_changes_one_line(document, key, data):
    before = formatted(written(document)).decode().splitlines()
    position = data.draw(st.integers(0, len(document["nodes"]) - 1))
    document["nodes"][position][key] = "a value that it did not have"
    after = formatted(written(document)).decode().splitlines()
    changed = [at for at, pair in enumerate(zip(before, after, strict=True)) if len(set(pair)) > 1]
    assert changed == [before.index('  "nodes": [') + 1 + position]


@given(st.lists(st.integers(-3, 12) | st.sampled_from("abAé"), unique=True, min_size=1), st.data())
def test_a_sorted_graph_has_one_form_whatever_the_order(ids, data):
    ends = st.sampled_from(ids)
    edge = st.fixed_dictionaries({"from": ends, "to": ends, "label": st.sampled_from("xy")})
    lists = {"nodes": [{"id": id_} for id_ in ids], "edges": data.draw(st.lists(edge, max_size=6))}
    mixed = {key: data.draw(st.permutations(records)) for key, records in lists.items()}
    header = {"archline": {"order": "sorted"}}
    assert formatted(json.dumps(header | mixed)) == formatted(json.dumps(header | lists))


@given(documents, st.randoms(use_true_random=False))
def test_each_record_is_found_on_its_line(document, rng):
    for node, record in enumerate(document["nodes"]):
        record["at"] = f"<{node}>"
    for text in (written(document, rng), formatted(written(document)).decode()):
        file = GraphFile(text.encode())
        for node in range(len(document["nodes"])):
            assert '"at"' in text.split("\n")[file.line_of(("nodes", node, "at")) - 1]
