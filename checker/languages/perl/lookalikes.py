"""Files that have one of Perl's suffixes, and are not Perl."""

import re

from archline.checker.languages.api import ParseFault

_PERL = re.compile(
    r"""(?xm)
      \A \#! [^\n]* perl
    | ^ \ ? (?: use | require | package ) [ \t]+ [\w:.'"/$-]++ [^\n;]*+ ;
    | ^ \ ? (?: use | package ) [ \t]+ [A-Z]\w*+ ::
    | ^ \ ? (?: my | our ) [ \t]* \(? [ \t]* [$@%] \w
    | ^ (?: sub [ \t]+ \w++ | BEGIN ) \s*+ \{
    | ^ (?: print | say ) [ \t]+ ["'] [^\n]* ; [ \t]*+ $
    """
)
_PROLOG = re.compile(
    r"""(?xm)
      \A \#! [^\n]* (?: swipl | prolog )
    | ^ %++ [ !] [^\n=;]*+ $                                   # a comment
    | ^ [:?]- [ \t]* [a-z(\[]                                  # a directive
    | ^ [a-z]\w*+ (?: \( [^\n]* \) )? [ \t]* (?: :- | --> )    # a rule
    | ^ [a-z]\w*+ \( [^\n$]* \) \. [ \t]*+ (?: % | $ )         # a fact
    """
)
_RAKU = re.compile(r"(?m)^(?:use v6\b|#![^\n]*(?:raku|perl6)|unit (?:module|class|role) )")


def other_language(text: str, suffix: str) -> ParseFault | None:
    """Why a file is not read, if it is code in another language."""
    if _RAKU.search(text, 0, 2000):
        return ParseFault(1, "it is Raku, not Perl, and archline does not read Raku")
    if suffix == ".pl" and not _PERL.search(text) and _PROLOG.search(text):
        return ParseFault(1, "it is Prolog, not Perl, and archline does not read Prolog")
    return None


def is_other_kind_of_test(text: str, suffix: str) -> bool:
    """Cram's tests and many templates end in `.t` too. What Perl they quote is indented."""
    return suffix == ".t" and not _PERL.search(text)
