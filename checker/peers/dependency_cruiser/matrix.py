"""The matrix for a config's rules, and what it leaves out."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from archline.checker.model.place import Place
from archline.checker.peers.dependency_cruiser.allowed import allowed
from archline.checker.peers.dependency_cruiser.chosen_files import (
    chosen,
    has_placeholder,
    has_to_match,
)
from archline.checker.peers.dependency_cruiser.config import Config
from archline.checker.peers.dependency_cruiser.dependency_types import Form
from archline.checker.peers.dependency_cruiser.forbidden import forbidden
from archline.checker.peers.dependency_cruiser.options import Options
from archline.checker.peers.dependency_cruiser.required import required
from archline.checker.peers.dependency_cruiser.rule import Outcome, Rule
from archline.checker.peers.dependency_cruiser.selectors import less
from archline.checker.peers.dependency_cruiser.values import Table, Untranslatable, require_known
from archline.checker.peers.rule_ids import RuleIds
from archline.checker.peers.rule_parts import Selector, distinct, one_or_list
from archline.checker.peers.translation import Omission

_LISTS_OF_SELECTORS = ("deny", "allow", "reachableFrom")
_ALLOWED = {"name": "not-in-allowed", "comment": "Each import must be one of the exceptions."}


class Matrix:
    def __init__(self, config: Config, options: Options) -> None:
        self._config = config
        self._options = options
        self._rules: list[dict[str, Any]] = []
        self._ids = RuleIds(reserved={_id_of(rule) for rule in config.forbidden + config.required})
        self.omissions: list[Omission] = []
        self.notes: list[str] = []

        for rule in config.forbidden:
            self._add(rule, partial(self._forbidden, rule))
        for rule in config.required:
            self._add(rule, partial(self._required, rule))
        if config.allowed:
            heading = {**_ALLOWED, "severity": config.allowed_severity}
            self._add(Table(config.allowed[0].place, heading), self._allowed)
        self._note_type_only()

    def as_data(self) -> dict[str, Any]:
        scan: dict[str, Any] = {"from": self._options.starting_from()}
        if self._options.not_followed:
            scan["stopAt"] = self._options.not_followed
        if Form.TYPE_ONLY not in self._options.forms:
            scan["typeOnly"] = "ignore"
        matrix: dict[str, Any] = {"scan": scan}
        within = self._options.within()
        if within:
            matrix["within"] = within + self._packages_denied_by_name()
        matrix["rules"] = self._rules
        return matrix

    def _packages_denied_by_name(self) -> list[Selector]:
        """Those that must stay in sight, though `exclude` hides them once they are installed."""
        if not self._options.hides_installed:
            return []
        packages: list[Selector] = []
        for rule in self._rules:
            for selector in rule.get("deny", []):
                if "package" in selector and not has_placeholder(selector):
                    packages.append(_without_captures(selector))
        return distinct(packages)

    def _forbidden(self, written: Table) -> Outcome:
        return forbidden(Rule(written, self._options))

    def _required(self, written: Table) -> Outcome:
        return required(Rule(written, self._options, subject="module"))

    def _allowed(self) -> Outcome:
        if self._config.lacks_some_allowed:
            raise Untranslatable("some of its entries are not known")
        return allowed(self._config.allowed, self._options)

    def _add(self, written: Table, translate: Callable[[], Outcome]) -> None:
        if written.get("severity") == "ignore":
            return
        name = _id_of(written)
        rules = []
        try:
            require_known(written.get("severity"))
            if written.get("severity") not in (None, "error", "warn", "info"):
                raise Untranslatable("its severity is none of error, warn, info and ignore")
            outcome = translate()
            rules = [self._finished(rule, written) for rule in outcome.rules if rule["source"]]
        except Untranslatable as error:
            outcome = Outcome(gaps=[str(error)])
        except RecursionError:
            outcome = Outcome(gaps=["a pattern is too long or too deeply nested"])
        self._rules += rules
        self._report(name, written.place, outcome, is_kept=bool(rules))

    def _report(self, name: str, place: Place, outcome: Outcome, *, is_kept: bool) -> None:
        cause = "; ".join(dict.fromkeys(outcome.gaps))
        if cause and is_kept:
            self.omissions.append(Omission(name, place, f"it holds, but {cause}"))
        elif cause:
            self.omissions.append(Omission(name, place, cause))
        elif not is_kept:
            self.notes.append(f"{name} is left out: it refuses nothing that the options let it see")
        if is_kept:
            self.notes += [f"{name}: {note}" for note in dict.fromkeys(outcome.notes)]

    def _finished(self, rule: dict[str, Any], written: Table) -> dict[str, Any]:
        result = {"id": self._ids.free(_id_of(written)), **rule}
        result["source"] = one_or_list(self._marked(rule["source"]))
        for key in _LISTS_OF_SELECTORS:
            if key in rule:
                result[key] = self._marked(rule[key])
        if "via" in rule:
            result["via"] = [_with_ends(each, self._marked) for each in rule["via"]]
        exceptions = result.pop("except", [])
        result["zones"] = "all"
        if written.get("severity") != "error":
            result["severity"] = "warning"
        comment = written.get("comment")
        if isinstance(comment, str) and comment.strip():
            result["reason"] = " ".join(comment.split())
        if exceptions:
            result["except"] = [{**_with_ends(each, list), "optional": True} for each in exceptions]
        return result

    def _marked(self, selectors: list[Selector]) -> list[Selector]:
        """With `optional` on each that should match a file, and matches none today.

        The others are left without, so that a move which empties one is reported.
        """
        marked = []
        for selector in selectors:
            if has_to_match(selector) and not chosen([selector], self._options.paths):
                selector = {**selector, "optional": True}
            marked.append(selector)
        return marked

    def _note_type_only(self) -> None:
        if any(rule.get("typeOnly") == "ignore" for rule in self._rules):
            self.notes.append(
                'type-only imports go by spelling: `import type`, `import("m").T` and all in a '
                ".d.ts file are, and a plain import of a type is not"
            )


def _id_of(rule: Table) -> str:
    name = rule.get("name")
    if not isinstance(name, str) or not name.strip():
        return "unnamed"
    # An ignore comment could not name a rule with a space or a comma in its id.
    return re.sub(r"[\s,]+", "-", name.strip())


def _without_captures(selector: Selector) -> Selector:
    """The selector as `within` can have it, less each item of `not` that has a capture."""
    others = [each for each in selector.get("not", []) if not has_placeholder(each)]
    bare = {key: value for key, value in selector.items() if key != "not"}
    return less([bare], others)[0]


def _with_ends(
    imports: dict[str, Any], change: Callable[[list[Selector]], list[Selector]]
) -> dict[str, Any]:
    """An entry of `except` or `via`, with its `from` and its `to` changed."""
    result = dict(imports)
    for end in imports.keys() & {"from", "to"}:
        result[end] = one_or_list(change(imports[end]))
    return result
