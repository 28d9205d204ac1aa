"""Whether a tool that no longer reports a finding has really looked for it."""

from collections.abc import Mapping, Sequence

from archline.canonical.base.wording import plural
from archline.checker.debt.identity import Identity
from archline.checker.outside.intake import ToolAccount
from archline.checker.outside.texts import Texts

_MANY = 3  # records, all of which a tool loses at once
_MANY_IN_SILENT_FILES = 10


def distrusted_tools(
    accounts: Mapping[str, ToolAccount], recorded: Mapping[str, Sequence[Identity]], texts: Texts
) -> set[str]:
    """Those that ran, and yet pay no debt. `recorded` has what each should have looked for.

    An account gains a note if nothing else tells the user why.
    """
    tools = set()
    for tool, account in accounts.items():
        if account.has_failed or account.misfits:
            tools.add(tool)
            continue
        doubt = _doubt_about(account, recorded.get(tool, ()), texts)
        if doubt:
            tools.add(tool)
            account.notes.append(
                f"{tool} {doubt}, so it pays no debt. "
                f"If that is right, run the same with `archline baseline --prune {tool}`."
            )
    return tools


def _doubt_about(account: ToolAccount, recorded: Sequence[Identity], texts: Texts) -> str:
    if not account.files and len(recorded) >= _MANY:
        return f"reports nothing where it had {plural(len(recorded), 'finding')}"
    # This is what a run over some of the files looks like.
    unseen = [each for each in recorded if each.file not in account.files and _stands(each, texts)]
    if len(unseen) >= _MANY_IN_SILENT_FILES and 2 * len(unseen) > len(recorded):
        return f"reports nothing in the files of {len(unseen):,} of its {len(recorded):,} records"
    return ""


def _stands(identity: Identity, texts: Texts) -> bool:
    """Whether the line of its finding is still there, as far as one can tell."""
    about = dict(identity.about)
    file = about.get("file", "")
    if "text" in about:
        return bool(texts.lines_with_digest(file, about["text"]))
    return texts.tree.has(file)
