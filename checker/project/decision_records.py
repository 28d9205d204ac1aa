"""The status of a decision record, in any of the usual markups."""

import re

# Few matrices cite a record, so these are compiled on first use.
# `Status` as a heading, a field, a list item or a table row.
_STATUS = r"(?im)^[ \t#=*_|>:+-]*status[ \t*_#]*(?:[:|]|$)"
# A heading of Markdown or AsciiDoc, or an underlined one.
_NEXT_SECTION = r"\n[ \t]*(?:#|=+ \w)|\n\w[^\n]*\n[-=~]{3}"
_STRUCK_OUT = r"~~[^~\n]*~~"
_GIVEN_UP = r"(?im)^[^\w\n]*(super[sc]eded|deprecated|rejected)\b"
_UNDECIDED = r"(?im)^[^\w\n]*(proposed|draft|pending|provisional|withdrawn)\b"
_DECIDED = r"(?im)^[^\w\n]*(accepted|approved|adopted)\b"
_LONGEST_STATUS = 2000


def given_up_as(text: str) -> str | None:
    """The word by which the record says that it no longer holds, if it does."""
    given_up = re.search(_GIVEN_UP, _status_in(text))
    if given_up is None:
        return None
    return given_up[1].lower().replace("superceded", "superseded")  # as adr-tools long wrote it


def is_accepted(text: str) -> bool:
    """Whether the record holds. One that states no status does."""
    if given_up_as(text):
        return False
    status = _status_in(text)
    return bool(re.search(_DECIDED, status)) or not re.search(_UNDECIDED, status)


def _status_in(text: str) -> str:
    """The rest of the line that says "Status", or else the section that it heads."""
    label = re.search(_STATUS, text)
    if label is None:
        return ""
    rest = text[label.end() : label.end() + _LONGEST_STATUS]
    status, _, _ = rest.partition("\n")
    if not re.search(r"\w", status):
        # The whole section counts, since a later line may overrule the first.
        status, *_ = re.split(_NEXT_SECTION, rest, maxsplit=1)
    return re.sub(_STRUCK_OUT, "", status)
