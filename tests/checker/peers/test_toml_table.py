from archline.checker.peers.toml_table import toml_table

TEXT = '''\
title = """
[[lists]]  # inside a string, and so is ""this"""""
when = 1979-05-27 07:32:00.5

# ---- The first ----
[[lists]]
"odd . key" = ['#', "]"]  # at the end
[[lists]]
inner.items = [
    {name = "a", more = [1.5, []]},
    # Above,
    # on two lines.
    "b",
]
[lists.last]
key = true'''


def test_values_know_their_lines_and_comments():
    document = toml_table("a.toml", TEXT)
    first, second = document.tables("lists")
    assert document.place("when").line == 3
    assert (first.place().line, first.comment()) == (6, "The first")
    assert first.comment("odd . key") == "at the end"
    _, item = second.table("inner").tables("items", string_key="name")
    assert (str(item.place("name")), item.comment()) == ("a.toml:13", "Above, on two lines.")
    assert second.place("last", "key").line == 16
