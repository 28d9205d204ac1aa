import json

from hypothesis import given
from hypothesis import strategies as st

from archline.canonical.jsontext.exact import parse_commented_json
from archline.canonical.jsontext.spans import spans_of

TEXTS = st.text('a"\\/*{}[],: é', max_size=5)
VALUES = st.recursive(
    st.none() | st.integers() | st.just(-1.5e30) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
)


def paths_and_values(value, path=()):
    yield path, value
    if isinstance(value, list):
        value = dict(enumerate(value))
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from paths_and_values(inner, (*path, key))


@given(VALUES, st.sampled_from(["\n", "\r\n", ' // "a" [\n', '/* " }\n */']))
def test_each_span_holds_its_value(value, line_end):
    text = json.dumps(value, indent=1).replace("\n", line_end)
    found = {}
    for path, span in spans_of(text).items():
        found[path] = json.loads(parse_commented_json(span.of(text)).text)
    assert found == dict(paths_and_values(value))
