"""A tree whose files may not change while a plan is made from them."""

from archline.canonical.base.files import ChangedMeanwhile
from archline.canonical.base.rev import rev_of
from archline.checker.files.tree import Content, Tree


class SteadyTree(Tree):
    """Raises `ChangedMeanwhile` on reading a file that is not what it was at the first reading.

    Edits that were worked out on one version would otherwise be written over another.
    """

    def __init__(self, base: Tree) -> None:
        super().__init__(base, _SteadyContent(base))


class _SteadyContent(Content):
    def __init__(self, base: Tree) -> None:
        self._base = base
        self._revs: dict[str, str] = {}

    def read(self, path: str) -> bytes:
        data = self._base.read(path)
        rev = rev_of(data)
        if self._revs.setdefault(path, rev) != rev:
            raise ChangedMeanwhile(f"{path} changed while archline worked on it; run it again")
        return data

    def link_text(self, path: str) -> str | None:
        return self._base.link_text(path)

    def expects_crlf(self, path: str) -> bool:
        return self._base.expects_crlf(path)
