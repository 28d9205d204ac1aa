import pytest
from jsonschema import Draft202012Validator

from archline import InvalidInput
from archline.canonical.base.schema import (
    Choice,
    Count,
    Flag,
    ListOf,
    Needs,
    NeedsOneOf,
    NonEmptyString,
    Shape,
    String,
    Table,
)

VALUES = [None, True, 0, 1, -1, 1.5, "", "a", [], ["a"], [1], {}, {"a": "x"}, {"a": 1}, {"b": 1}]
RULE = Table(
    {
        "id": NonEmptyString(),
        "allow": ListOf(NonEmptyString()),
        "deny": ListOf(NonEmptyString()),
        "require": Flag(),
    },
    required=["id"],
    conditions=[NeedsOneOf(["allow", "deny"]), Needs("require", "allow", 'needs "allow"')],
)
MATRIX = Table({"rules": ListOf(RULE, unique="id")})


@pytest.mark.parametrize(
    ("shape", "accepted"),
    [
        (Shape(), VALUES),
        (String(), ["", "a"]),
        (NonEmptyString(), ["a"]),
        (Flag(), [True]),
        (Count(), [0, 1]),
        (Choice([1, "a"]), [1, "a"]),
        (ListOf(NonEmptyString()), [[], ["a"]]),
        (ListOf(NonEmptyString(), may_be_empty=False), [["a"]]),
        (Table({"a": NonEmptyString()}), [{}, {"a": "x"}]),
        (Table({"a": NonEmptyString()}, required=["a"]), [{"a": "x"}]),
        (Table({"a": NonEmptyString()}, keeps_other_keys=True), [{}, {"a": "x"}, {"b": 1}]),
    ],
)
def test_a_shape_and_its_json_schema_accept_the_same_values(shape, accepted):
    Draft202012Validator.check_schema(shape.json_schema())
    validator = Draft202012Validator(shape.json_schema())
    # By `repr`, since Python takes `True` for `1`.
    assert repr([value for value in VALUES if not list(shape.mismatches(value))]) == repr(accepted)
    assert repr([value for value in VALUES if validator.is_valid(value)]) == repr(accepted)


@pytest.mark.parametrize(
    ("rule", "causes"),
    [
        ({"id": "R", "allow": [], "require": True}, []),
        ({"id": "R", "deny": [], "require": False}, []),
        ({"id": "R", "deny": [], "require": True}, ['needs "allow"']),
        ({"id": "R"}, ['needs "allow" or "deny"']),
    ],
)
def test_conditions(rule, causes):
    assert [mismatch.cause for mismatch in RULE.mismatches(rule)] == causes
    assert Draft202012Validator(RULE.json_schema()).is_valid(rule) == (causes == [])


def test_every_fault_is_named_by_its_path():
    rules = [{"id": "R", "deny": [""]}, {"deny": [], "Id": "S"}, {"id": "R", "deny": []}]
    mismatches = MATRIX.mismatches({"rules": rules})
    assert [mismatch.as_error("the matrix").cause for mismatch in mismatches] == [
        'rules[0].deny[0] must be a non-empty string, not ""',
        'rules[1].Id is not a known key; did you mean "id"?',
        "rules[1].id is missing",
        'rules[2].id repeats "R" from rules[0]',
    ]


@pytest.mark.parametrize(
    ("value", "cause", "path"),
    [
        ([], "the matrix must be an object, not []", ()),
        ({"rules": [1, 2]}, "rules[0] must be an object, not 1", ("rules", 0)),
    ],
)
def test_require_raises_the_first_fault(value, cause, path):
    with pytest.raises(InvalidInput) as raised:
        MATRIX.require(value, "the matrix")
    assert (raised.value.cause, raised.value.path) == (cause, path)


def test_a_description_is_for_editors_and_expected_is_for_messages():
    shape = NonEmptyString("Where it is.", expected="a path")
    assert shape.json_schema() == {"description": "Where it is.", "type": "string", "minLength": 1}
    assert [mismatch.cause for mismatch in shape.mismatches(1)] == ["must be a path, not 1"]


def test_a_slip_in_a_choice_gets_the_nearest():
    [mismatch] = Choice(["graph", "plantuml", "mermaid"]).mismatches("mermad")
    assert mismatch.cause == (
        'must be "graph", "plantuml" or "mermaid", not "mermad"; did you mean "mermaid"?'
    )
