"""Code that went unjudged though no file of it is at fault: by its language, folder or zone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from archline.canonical.base.wording import plural, some
from archline.checker.files.globs import any_covers
from archline.checker.languages.sources import suffix_in
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Command, Fix
from archline.checker.model.place import Place
from archline.checker.project.accounting import Account
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.imports import ImportedDependencies
from archline.checker.project.project import Project
from archline.checker.project.reconciliation import Reconciliation
from archline.checker.rules.code.scan_faults import UNREADABLE
from archline.checker.rules.rule import code_rule

_MOST_FILES_NAMED = 3
_UNKNOWN = "no source code that archline knows"
# A node of only such files stands for a schema, a service's settings or a document.
_SUFFIXES_OF_DATA = """
.adoc .avsc .cfg .conf .css .csv .dockerfile .env .gif .gql .graphql .hcl .html .ico .ini .jpeg .jpg
.json .jsonc .less .lock .md .mdx .mmd .pdf .png .po .prisma .properties .proto .puml .rst .scss
.sql .svg .tf .tfvars .thrift .toml .tpl .txt .webp .xml .xsd .yaml .yml
""".split()


def check_languages(checked: CheckedDiagram, imports: ImportedDependencies) -> Iterator[Finding]:
    reconciliation = imports.reconciliation
    names = {}
    for path in reconciliation.account.files_counted_as("unread"):
        if path in reconciliation.owners:
            names[path] = checked.graph.ids[reconciliation.owners[path]]
    return unread_languages(checked.project, reconciliation.account, "node", names)


def unread_languages(
    project: Project,
    account: Account,
    noun: str,
    owner_of: Mapping[str, str],
    *,
    only_owned: bool = False,
) -> Iterator[Finding]:
    """One for each language that is not read, and each node, layer or rule, which `noun` says."""
    groups: dict[tuple[str, str | None], list[str]] = {}
    for path in account.files_counted_as("unread"):
        kind = project.scanner.sources.kind_of(path)
        if kind is not None and kind.language is None and (path in owner_of or not only_owned):
            groups.setdefault((kind.title, owner_of.get(path)), []).append(path)
    for (title, owner), paths in groups.items():
        where = f"in {owner}" if owner else f"outside every {noun}"
        about = {"language": title.lower(), noun: owner}
        yield Finding(
            UNREADABLE,
            Place(paths[0], 1),
            f"{plural(len(paths), 'file')} of {title} {where} went unread: "
            "archline does not read that language",
            subject=Subject(ends=None, file=None, **about),
            parts=frozenset(paths),
            fix=Fix(
                "to accept that, add them to `exclude` in the config, or run {}",
                Command("archline baseline"),
            ),
            evidence={**about, "files": paths},
            unread_files=paths,
        )


def check_closed_folders(
    checked: CheckedDiagram, imports: ImportedDependencies
) -> Iterator[Finding]:
    patterns = [checked.diagram.root, *(reading.pattern for _, reading in checked.claims)]
    for folder in checked.project.tree.closed_folders():
        if any_covers(patterns, folder) and not checked.project.scanner.zones.is_excluded(folder):
            yield Finding(
                UNREADABLE,
                Place(folder, None),
                "this folder cannot be opened, so any source file in it went unread",
                subject=Subject(folder=folder),
                fix=Fix("give yourself leave to read it, or add it to `exclude` in the config"),
                evidence={"path": folder},
            )


def check_idle_nodes(checked: CheckedDiagram, imports: ImportedDependencies) -> Iterator[Finding]:
    """Nodes that own files, of which none is judged, and rules that are about such nodes alone."""
    reconciliation = imports.reconciliation
    idle = _idle_nodes(reconciliation, checked.project)
    if not idle:
        return
    rules = _idle_rules(reconciliation, idle)
    for node, paths in idle.items():
        if node in rules or _looks_like_code(paths, reconciliation.account, checked.project):
            name = checked.graph.ids[node]
            message = f"no file of {name} is judged"
            if node in rules:
                message += f", so {some(rules[node])} can refuse no import"
            finding = nothing_judged(message, paths, reconciliation.account, "node", name)
            yield finding._replace(place=checked.diagram.node_place(node))


def nothing_judged(
    message: str, paths: Sequence[str], account: Account, noun: str, name: str
) -> Finding:
    """The finding for a node or a layer, which `noun` says, that owns only these files."""
    by_count: dict[str, list[str]] = {}
    for path in paths:
        by_count.setdefault(account.counts.get(path, _UNKNOWN), []).append(path)
    shown = max(by_count, key=lambda count: (count != _UNKNOWN, len(by_count[count])))
    return Finding(
        UNREADABLE,
        Place(paths[0], 1),
        f"{message}: {some(by_count[shown], _MOST_FILES_NAMED)} ({shown})",
        subject=Subject(ends=None, file=None, **{noun: name}),
        fix=Fix(
            "to have them judged, list them under `zones.production` in the config; "
            "to accept that they are not, run {}",
            Command("archline baseline"),
        ),
        evidence={noun: name, "files": by_count[shown]},
    )


def _idle_nodes(reconciliation: Reconciliation, project: Project) -> dict[int, list[str]]:
    """The files of each node that has some, and none that is meant to be judged."""
    busy = reconciliation.nodes_holding(reconciliation.account.meant)
    idle: dict[int, list[str]] = {}
    if not busy.issuperset(reconciliation.owners.values()):
        for path, node in reconciliation.owners.items():
            if node not in busy and path not in project.scanner.links.in_folders:
                idle.setdefault(node, []).append(path)
    return idle


def _idle_rules(reconciliation: Reconciliation, idle: Iterable[int]) -> dict[int, list[str]]:
    """The rules of which no source has a file that is meant to be judged, by idle source."""
    matrix = reconciliation.matrix
    if matrix is None:
        return {}
    busy = reconciliation.nodes_holding(reconciliation.account.meant)
    nodes = NodeFinder(reconciliation.graph, with_members=True)
    rules: dict[int, list[str]] = {}
    for rule in matrix.matrix.rules:
        if "zones" in rule.values:
            continue
        sources = nodes.all_matches(rule.sources)
        if sources.isdisjoint(busy):
            for node in sources.intersection(idle):
                rules.setdefault(node, []).append(str(rule))
    return rules


def _looks_like_code(paths: Iterable[str], account: Account, project: Project) -> bool:
    """Whether a file may be code, and the user has not said to leave it out."""
    zones = project.scanner.zones
    for path in paths:
        suffix = suffix_in(path).lower()
        is_data = not suffix or suffix in _SUFFIXES_OF_DATA or path.endswith(f"/{suffix}")
        if (is_data and path not in account.counts) or path in project.tree.submodules():
            continue
        if not (zones.is_excluded(path) or zones.zoning(path).is_stated):
            return True
    return False


RULE = code_rule(check_languages, check_closed_folders, check_idle_nodes)
