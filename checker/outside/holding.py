"""Whether a tool that no longer reports a finding has really looked for it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from archline.canonical.base.wording import plural, some
from archline.checker.debt.identity import Identity
from archline.checker.outside.accounts import ToolAccount
from archline.checker.outside.texts import Texts

_MANY = 3  # records, all of which a tool or a file loses at once
_MANY_IN_SILENT_FILES = 10


def distrusted_tools(
    accounts: Mapping[str, ToolAccount], recorded: Mapping[str, Sequence[Identity]], texts: Texts
) -> set[str]:
    """Those that ran, and yet pay no debt. `recorded` has what each should have looked for.

    An account gains the files that its tool seems to have skipped, and a note that says why.
    """
    tools = set()
    for tool, account in accounts.items():
        if account.has_failed or account.misfits:
            tools.add(tool)
            continue
        identities = recorded.get(tool, ())
        # The files in which it is silent, once for each record whose line still stands.
        silent = Counter(
            each.file or ""
            for each in identities
            if each.file not in account.files and _stands(each, texts)
        )
        way_out = f"If that is right, run the same with `archline baseline --prune {tool}`."
        doubt = _doubt_about(account, len(identities), silent.total())
        skipped = sorted(file for file, count in silent.items() if count >= _MANY)
        if doubt:
            tools.add(tool)
            account.notes.append(f"{tool} {doubt}, so it pays no debt. {way_out}")
        elif skipped:
            account.unread_files.update(skipped)
            words = f"reports nothing in {some(skipped)}, where the lines on record still stand"
            account.notes.append(f"{tool} {words}, so those are held. {way_out}")
    return tools


def _doubt_about(account: ToolAccount, recorded: int, in_silent_files: int) -> str:
    if not account.files and recorded >= _MANY:
        return f"reports nothing where it had {plural(recorded, 'finding')}"
    # This is what a run over some of the files looks like.
    if in_silent_files >= _MANY_IN_SILENT_FILES and 2 * in_silent_files > recorded:
        return f"reports nothing in the files of {in_silent_files:,} of its {recorded:,} records"
    return ""


def _stands(identity: Identity, texts: Texts) -> bool:
    """Whether the line of its finding is still there, as far as one can tell."""
    about = dict(identity.about)
    file = about.get("file", "")
    if "text" in about:
        return bool(texts.lines_with_digest(file, about["text"]))
    return texts.tree.has(file)
