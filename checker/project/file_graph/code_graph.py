"""The graph of files and packages that some of a matrix's rules are judged on."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain

from archline.canonical.base.cached import cached_property
from archline.checker.languages.registry import language_of
from archline.checker.languages.resolution import Import
from archline.checker.matrix.dependencies import Breach, DrawnEdges
from archline.checker.matrix.finder import Parts
from archline.checker.matrix.judging.limits import Excess, Limit
from archline.checker.matrix.model import Entry, Matrix
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.on_files.file_imports import FileImports
from archline.checker.matrix.on_files.file_names import FileNames
from archline.checker.matrix.on_files.files import Beyond, FileFinder, Owners
from archline.checker.matrix.on_files.name_list import NameList
from archline.checker.matrix.selectors import Selector
from archline.checker.model.findings import Evidence, Finding, part_of_kind, step_part
from archline.checker.model.graph import Pair
from archline.checker.model.place import Place
from archline.checker.model.routes import Successors
from archline.checker.project.accounting import Account
from archline.checker.project.file_graph.code_reading import CodeReading
from archline.checker.project.file_graph.file_findings import FileFindings
from archline.checker.project.file_graph.go_packages import package_of
from archline.checker.project.file_graph.tree_names import within_time_limit
from archline.checker.project.imports import ImportedDependencies, import_evidence
from archline.checker.project.matrix_format import MATRIX_FORMAT
from archline.checker.project.ownership import places_expected_by
from archline.checker.project.project import Project


class CodeGraph(FileImports):
    """With the imports between a diagram's `nodes`, it is for the rules that name those.

    Without, it is for the rules that name none. `file_names` stand in for the tree's own, and
    `settled` for the account of the files that the rules are about.
    """

    def __init__(
        self,
        project: Project,
        matrix: Matrix,
        nodes: ImportedDependencies | None = None,
        *,
        file_names: Sequence[FileNames] = (),
        settled: Account | None = None,
    ) -> None:
        self.matrix = matrix
        self.nodes = nodes
        self._refused: dict[str, list[Import]] = {}  # by the name of the rule
        self._named: dict[str, Parts] = {}  # the imports that each regex matches
        self._project = project
        self._scanner = project.scanner
        self._numbers = project.tree_names.numbers
        self._paths = project.tree.paths
        with within_time_limit(matrix):
            file_names = project.tree_names.for_matrix(matrix, file_names)
            owners = self._owners()
            on_files = MATRIX_FORMAT.apply(matrix, FileFinder(self._paths, file_names, (), owners))
            known = nodes.reconciliation.account if nodes else None
            self.reading = CodeReading(self._scanner, on_files, known, settled=settled)
            self.account = self.reading.account
            self.scan = self.account.scan
            beyond = self._number_imports()
            self.finder = FileFinder(self._paths, file_names, beyond, owners)
            self.finder.prepare(matrix)
        self.names = self.finder.names
        self.applied = MATRIX_FORMAT.apply(matrix, self.finder)
        self._findings = FileFindings(nodes)

    @cached_property
    def verdict(self) -> list[Finding]:
        """The findings of the rules."""
        with within_time_limit(self.matrix):
            return list(self.applied.check(self))

    @property
    def name(self) -> str:
        """That of the diagram or the matrix that its findings belong to."""
        if self.nodes is None:
            return self.matrix.file
        return self.nodes.diagram.name

    @cached_property
    def excesses(self) -> list[Excess]:
        """What is over a limit, once for each rule."""
        excesses: list[Excess] = []
        with within_time_limit(self.matrix):
            for constraint in self.applied.constraints:
                if isinstance(constraint, Limit):
                    excesses += constraint.excesses_in(self)
        return excesses

    def refused_imports(self, rule_name: str | None = None) -> list[Import]:
        """Those that break that rule, or any, by themselves rather than along a chain."""
        if not self.verdict:
            return []
        if rule_name is None:
            return list(chain.from_iterable(self._refused.values()))
        return self._refused.get(rule_name, [])

    @cached_property
    def successors(self) -> Successors:
        successors: list[Sequence[int]] = [()] * len(self.names)
        for source, steps in self.leaving.items():
            successors[source] = self.targets[steps.start : steps.stop]
        return successors

    def place(self, dependency: int) -> Place:
        found = self.imports[dependency]
        return Place(found.source, found.line)

    def evidence(self, dependency: int) -> Evidence:
        return import_evidence(self.imports[dependency])

    def describe(self, steps: Sequence[int]) -> Sequence[str]:
        return [f"{self.place(step)} imports {self.imports[step].target}" for step in steps]

    def findings(self, steps: Sequence[int], breach: Breach) -> Iterator[Finding]:
        if len(steps) == 1:
            return self.findings_of_each(steps, breach)
        finding = self._findings.of_chain([self.imports[step] for step in steps], breach)
        return iter([finding._replace(route=self.describe(steps))])

    def findings_of_each(self, alike: Sequence[int], breach: Breach) -> Iterator[Finding]:
        imports = [self.imports[step] for step in alike]
        for name in breach.names:
            self._refused.setdefault(name, []).extend(imports)
        return self._findings.of_imports(imports, breach)

    def finding_about(self, item: int, breach: Breach, remedy: str) -> Finding:
        return self._findings.of_file(self.names[item], breach, remedy)

    def finding_about_node(self, node: int, breach: Breach, remedy: str) -> Finding:
        assert self.nodes is not None
        return DrawnEdges(self.nodes.diagram).finding_about(node, breach, remedy)

    def statements(self, steps: Iterable[int]) -> list[list[int]]:
        by_place: dict[Place, list[int]] = {}
        for step in steps:
            by_place.setdefault(self.place(step), []).append(step)
        return list(by_place.values())

    def is_file(self, item: int) -> bool:
        return item < len(self._paths)

    def unit_of(self, item: int) -> str:
        name = self.names[item]
        if self.is_file(item):
            return package_of(name) or name
        if self.finder.beyond[item].one_of:
            return name
        return ""

    def measured(self, rule: Entry) -> Sequence[str]:
        return self.reading.measured.get(rule, ())

    def line_count(self, path: str) -> int | None:
        return self._project.line_counts.of(path)

    def is_judged(self, item: int, rule: Entry) -> bool:
        return self.is_file(item) and self.reading.is_judged(self.names[item], rule)

    def is_type_only(self, dependency: int) -> bool:
        return self.imports[dependency].type_only

    def is_deferred(self, dependency: int) -> bool:
        return self._scanner.is_deferred(self.imports[dependency])

    def is_named(self, dependency: int, regex: str) -> bool:
        if regex not in self._named:
            self._named[regex] = self._written_names.matching(Selector({"regex": regex}), {})
        return dependency in self._named[regex]

    @cached_property
    def _written_names(self) -> NameList:
        names = map(self._scanner.written_name, self.imports)
        return NameList((name, dependency) for dependency, name in enumerate(names))

    def can_import_itself(self, item: int) -> bool:
        """In other languages, such an import only brings a name into scope."""
        return language_of(self.names[item]) == "typescript"

    def names_taken(self, dependency: int) -> Sequence[str]:
        return self._scanner.names_taken(self.imports[dependency])

    def companions(self, item: int) -> Iterable[int]:
        if not self.is_file(item) or not self._scanner.can_read(self.names[item]):
            return ()
        paths = self._scanner.companions(self.names[item])
        return [self._numbers[path] for path in paths if path in self._numbers]

    def counts_types(self, dependency: int, rule: Entry) -> bool:
        pair = self._pair_of_nodes(dependency)
        if self.nodes and pair and rule.is_plain and not rule.has_limit:
            return self.nodes.reconciliation.counts_types(*pair)
        return not self._project.config.ignore_type_only

    def needs_permission(self, dependency: int) -> bool:
        found = self.imports[dependency]
        if found.source not in self.reading.production:
            return False
        if self.nodes is None:
            is_spared = found.type_only and self._project.config.ignore_type_only
            is_code = found.kind == "file" and self._scanner.sources.kind_of(found.target)
            return bool(is_code or found.one_of) and found.target != found.source and not is_spared
        pair = self._pair_of_nodes(dependency)
        if pair is None or pair[0] == pair[1] or not self.nodes.reconciliation.permits(*pair):
            return False
        return not found.type_only or self.nodes.reconciliation.counts_types(*pair)

    def excuses(self, dependency: int, rule: Entry) -> bool:
        return self.excuses_names(dependency, rule.name, ())

    def excuses_names(self, dependency: int, rule_name: str, names: Sequence[str]) -> bool:
        found = self.imports[dependency]
        if not self._scanner.ignore_comments(found.source):
            return False
        takes_tach = "tachIgnore" in self.matrix.values
        return self._project.excuses.use(found, [rule_name], tach=takes_tach, names=names)

    def parts_of(self, dependency: int, rule: Entry) -> set[str]:
        pair = self._pair_of_nodes(dependency)
        if self.nodes is None or pair is None:
            return self.step_parts(dependency)
        parts = set()
        if pair[0] != pair[1]:
            parts.add(part_of_kind("via", self.nodes.graph.ends_of(*pair)))
        if not self.nodes.is_reported(pair):
            parts.add(part_of_kind("importer", self.imports[dependency].source))
        return parts

    def step_parts(self, dependency: int) -> set[str]:
        found = self.imports[dependency]
        if found.kind == "file":
            return {step_part(found.source, package_of(found.target) or found.target)}
        return {step_part(found.source, f"({self._findings.package_of(found)})")}

    def name_in(self, item: int, rule: Entry) -> str:
        owner = self.finder.owner_of.get(item)
        if self.nodes is None or owner is None:
            return self.names[item]
        return self.nodes.graph.ids[owner]

    def order_of(self, item: int) -> int:
        return self.finder.owner_of.get(item, len(self.names) + item)

    def lineage(self, item: int) -> Sequence[str]:
        return list(accumulate(self.names[item].split("/"), "{}/{}".format))

    def steps_of(self, path: str) -> Sequence[int]:
        """The dependencies of one file."""
        return self.leaving.get(self._numbers.get(path, -1), ())

    def _pair_of_nodes(self, dependency: int) -> Pair | None:
        source = self.finder.owner_of.get(self.sources[dependency])
        target = self.finder.owner_of.get(self.targets[dependency])
        if source is None or target is None:
            return None
        return source, target

    def _owners(self) -> Owners | None:
        if self.nodes is None:
            return None
        owners = self.nodes.reconciliation.owners
        of_item = {self._numbers[path]: owners[path] for path in owners if path in self._numbers}
        return Owners(NodeFinder(self.nodes.graph, with_members=True), of_item)

    def _number_imports(self) -> list[Beyond]:
        """Fills the columns. Returns what the imports lead to that is no file of the tree."""
        self.imports: list[Import] = []
        self.sources: list[int] = []
        self.targets: list[int] = []
        self.leaving: dict[int, range] = {}
        numbers = self._numbers
        beyond: dict[Beyond, int] = {}
        known: dict[tuple[str, str, str, str | None], int] = {}

        def number_beyond(found: Import) -> int:
            if found.one_of:  # its node depends on who imports it
                return beyond.setdefault(self._beyond(found), len(numbers) + len(beyond))
            key = (found.kind, found.target, found.expected_at, language_of(found.source))
            if key not in known:
                known[key] = beyond.setdefault(self._beyond(found), len(numbers) + len(beyond))
            return known[key]

        for path in self.reading.paths:
            imports = self._scanner.imports_of(path)
            if imports:
                start = len(self.imports)
                self.leaving[numbers[path]] = range(start, start + len(imports))
                self.imports += imports
                self.sources += [numbers[path]] * len(imports)
        for found in self.imports:
            if found.kind == "file" and found.target in numbers:
                self.targets.append(numbers[found.target])
            else:
                self.targets.append(number_beyond(found))
        return list(beyond)

    def _beyond(self, found: Import) -> Beyond:
        owner = self.nodes.reconciliation.node_reached_by(found) if self.nodes else None
        if found.kind == "external":
            is_standard = self._asks_what_is_standard and self._scanner.is_standard(found)
            return Beyond(found.target, is_standard=is_standard, owner=owner)
        if found.one_of:
            items = tuple(self._numbers[file] for file in found.one_of if file in self._numbers)
            return Beyond(found.target, owner=owner, one_of=items)
        if found.kind == "file":  # by a name that leads through a link
            return Beyond(found.target, expected_at=(found.target,), owner=owner)
        expected_at = tuple(places_expected_by(found))
        return Beyond(found.target, is_unresolved=True, expected_at=expected_at, owner=owner)

    @cached_property
    def _asks_what_is_standard(self) -> bool:
        return any(selector.kind == "standard" for selector in self.matrix.all_selectors)


def graph_by_path(matrix: Matrix, project: Project) -> CodeGraph:
    """The graph for the matrix's rules that name no node. All the diagrams under it share that."""
    graph = project.code_graphs.get(matrix)
    if not isinstance(graph, CodeGraph):
        graph = CodeGraph(project, matrix)
        project.code_graphs[matrix] = graph
    return graph
