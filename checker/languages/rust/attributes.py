"""What an attribute such as `#[cfg(test)]` says. Each is given as the words in its brackets."""

from archline.checker.languages.support.truth import Truth, all_of, any_of, negated


def is_only_for_tests(words: list[str]) -> bool:
    """Whether the attribute leaves its item out of every build but a test's."""
    match words:
        case ["cfg", "(", *_]:
            return _is_false_outside_tests(words)
        case ["test"] | [_, "::", "test", *_]:
            return True
    return False


def _is_false_outside_tests(words: list[str]) -> bool:
    """Whether a `cfg` is false when `test` is, whatever the other options are."""
    outermost: list[Truth] = []
    # Each open bracket's operator, and the values in it so far.
    groups = [("", outermost)]
    padded = ["", *words, ""]
    for before, word, after in zip(padded, words, padded[2:], strict=False):
        _, values = groups[-1]
        if word == "(":
            groups.append((before, []))
        elif word == ")" and len(groups) > 1:
            operator, _ = groups.pop()
            _, values_around = groups[-1]
            values_around.append(_apply(operator, values))
        elif word.isidentifier() and after != "(":
            values.append(False if word == "test" else None)
    return outermost == [False]


def _apply(operator: str, values: list[Truth]) -> Truth:
    if operator == "any":
        return any_of(values)
    if operator == "not":
        return negated(all_of(values))
    return all_of(values)


def module_paths(words: list[str]) -> list[str]:
    """The files that a `path` attribute gives a module. "" stands for the usual one."""
    if not words or words[0] not in ("path", "cfg_attr"):
        return []
    paths = []
    for key, sign, value in zip(words, words[1:], words[2:], strict=False):
        if key == "path" and sign == "=" and value.startswith('"'):
            paths.append(value.removeprefix('"'))
    if paths and words[0] == "cfg_attr":
        paths.append("")  # for where the condition fails
    return paths


def may_name_items(words: list[str]) -> bool:
    """Whether paths in the attribute name items, as in `derive(a::B)` and `tokio::main`."""
    match words:
        case ["derive", *_] | [_, "::", *_]:
            return True
    return False
