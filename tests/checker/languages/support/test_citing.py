"""Which of a file's many names for one target is cited."""

import pytest

from archline.checker.languages.api import Span, Target, WrittenImport
from archline.checker.languages.support.citing import WholeFileResolver


@pytest.mark.parametrize(
    ("type_only", "cited"),
    [([True, True, False, False], [1, 3]), ([False, True, False], [1])],
)
def test_a_type_only_link_does_not_stand_for_one_that_runs(type_only, cited):
    imports = []
    for line, each in enumerate(type_only, start=1):
        imports.append(WrittenImport(line, "B", Span(line, line + 1), None, each))

    class Resolver(WholeFileResolver):
        def links(self, path):
            return [(written, Target("file", "b")) for written in imports]

    resolver = Resolver()
    assert [written.line for written in imports if resolver.resolve("a", written)] == cited
