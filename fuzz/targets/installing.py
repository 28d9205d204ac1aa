"""Adding the hook to a pre-commit config, held against the YAML reader that pre-commit uses."""

from collections.abc import Iterator

import yaml
from pre_commit.yaml import yaml_load

from archline.canonical.base.errors import InvalidInput
from archline.hooks.install.config_text import HookEntry, has_hook_at_commit, snippet, with_hook
from archline.hooks.install.origin import Origin
from targets import Target
from targets._seeds import examples_in_docs, strings_in_tests

ENTRY = HookEntry(Origin("https://example.com/archline", "ab" * 20), ["scan"])
OURS = yaml_load(snippet(ENTRY))["repos"]


def pre_commit_config(data: bytes) -> None:
    has_hook_at_commit(data)
    try:
        edited = with_hook(data, ENTRY)
    except InvalidInput:
        return
    try:
        wanted = yaml_load(data) or {}
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, TypeError, RecursionError):
        return  # pre-commit refuses it too; all but the first come of a tag on the wrong value
    wanted["repos"] = [*(wanted.get("repos") or []), *OURS]
    assert repr(yaml_load(edited)) == repr(wanted)  # `==` fails on NaN, and on a list in itself


def _configs() -> Iterator[bytes]:
    yield from examples_in_docs("yaml")
    yield from strings_in_tests("tests/hooks/install/test_config_text.py")


TARGETS = {"pre-commit-config": Target(pre_commit_config, _configs)}
