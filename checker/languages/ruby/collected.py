"""The imports of one Ruby file, as they are met."""

from archline.checker.languages.api import Span
from archline.checker.languages.ruby.forms import Usage, Written, starts_of
from archline.checker.languages.support.lines import Lines


class Collected:
    """Keeps the first of each kind of use of a name in a scope. `text` is the file's own."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._lines = Lines(text)
        self._imports: dict[tuple[str, str, int, str], Written] = {}
        self._tested: set[str] = set()  # by `defined?`
        # The constants that are named outside any method, and the starts of those names.
        self._at_load: set[str] = set()
        self._starts_at_load: set[str] = set()

    def add(self, span: Span, usage: Usage, statement: int | None = None) -> None:
        """It is cited at the offset `statement`, if that is given."""
        name = self._text[span.start : span.end]
        if not usage.is_path:
            name = "".join(name.split())
        key = (usage.form, name, usage.scope, usage.value)
        first = self._imports.get(key)
        if first is None:
            line = self._lines.line_at(span.start if statement is None else statement)
            self._imports[key] = Written(line, name, span, usage)
        elif first.detail.is_deferred and not usage.is_deferred:
            self._imports[key] = first._replace(detail=first.detail._replace(is_deferred=False))
        if not usage.is_deferred and not usage.is_path and name not in self._at_load:
            self._at_load.add(name)
            self._starts_at_load.update(starts_of(name))

    def note_test(self, constant: str) -> None:
        self._tested.add(constant.lstrip(":"))

    def imports(self) -> list[Written]:
        """In the order of the file."""
        return sorted(map(self._settled, self._imports.values()), key=lambda written: written.span)

    def _settled(self, written: Written) -> Written:
        """A link is cited once, so its first name must speak for `A` and `A::B` alike."""
        usage = written.detail
        if usage.form not in ("constant", "superclass"):
            return written
        starts = starts_of(written.name)
        if not self._tested.isdisjoint(start.lstrip(":") for start in starts):
            usage = usage._replace(is_optional=True)
        is_at_load = written.name in self._starts_at_load or not self._at_load.isdisjoint(starts)
        if usage.is_deferred and is_at_load:
            usage = usage._replace(is_deferred=False)
        return written._replace(detail=usage)
