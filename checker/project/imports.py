"""The code's imports as dependencies between nodes, which constraints judge as they do edges."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import is_glob
from archline.checker.languages.resolution import Import
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.model.findings import Blame, Evidence, Finding, Subject, part_of_kind
from archline.checker.model.fixes import Edit, Fix
from archline.checker.model.graph import Pair
from archline.checker.model.place import Place
from archline.checker.model.routes import Successors
from archline.checker.project.file_graph.go_packages import package_in
from archline.checker.project.ownership import places_expected_by
from archline.checker.project.reconciliation import Reconciliation


class Statement:
    """The imports of one line. They may lead to several `files`, or to `outside` names."""

    def __init__(self, first: Import) -> None:
        self.first = first
        self.place = Place(first.source, first.line)
        self.files: list[str] = []
        self.outside: list[str] = []
        self.missing: list[str] = []  # where each file that is not there was expected

    @property
    def paths(self) -> frozenset[str]:
        """The files that it names, whether they are there or not. A whole module names none."""
        if self.first.one_of:
            return frozenset()
        return frozenset([*self.files, *self.missing])


def statements(imports: Iterable[Import]) -> list[Statement]:
    by_line: dict[tuple[str, int], Statement] = {}
    for found in imports:
        key = (found.source, found.line)
        if key not in by_line:
            by_line[key] = Statement(found)
        if found.kind == "file":
            by_line[key].files.append(found.target)
        elif found.kind == "external":
            by_line[key].outside.append(found.target)
        elif found.expected_at and found.source.endswith(".go"):  # it names a folder
            by_line[key].missing.append(package_in(found.expected_at))
        else:
            by_line[key].missing += places_expected_by(found)[:1]
    return list(by_line.values())


def import_evidence(found: Import) -> dict[str, object]:
    """The import, as the JSON report cites one."""
    return {
        "from": found.source,
        "to": found.target,
        "line": found.line,
        "typeOnly": found.type_only,
    }


class ImportedDependencies(Dependencies):
    """One dependency for each two nodes of which the first imports the second."""

    are_imports = True

    def __init__(
        self, reconciliation: Reconciliation, by_pair: Mapping[Pair, list[Import]] | None = None
    ) -> None:
        self.reconciliation = reconciliation
        self.diagram = reconciliation.diagram
        self.graph = reconciliation.graph
        self.names = self.graph.ids
        self.by_pair = reconciliation.imports if by_pair is None else by_pair
        self.pairs = list(self.by_pair)
        self.sources = [source for source, _ in self.pairs]
        self.targets = [target for _, target in self.pairs]

    def imports(self, dependency: int) -> list[Import]:
        return self.by_pair[self.pairs[dependency]]

    def without(self, left_out: Set[Import]) -> "ImportedDependencies":
        if not left_out:
            return self
        by_pair = {}
        for pair, imports in self.by_pair.items():
            kept = [found for found in imports if found not in left_out]
            if kept:
                by_pair[pair] = kept
        return ImportedDependencies(self.reconciliation, by_pair)

    def is_reported(self, pair: Pair) -> bool:
        """Whether each import between the two nodes is a finding already."""
        code = self.reconciliation
        if pair[0] == pair[1] or code.is_nested(pair):
            return False
        is_undrawn = self.diagram.must_draw_imports and code.edge_for(pair) is None
        return is_undrawn or not code.permits(*pair)

    def is_drawn(self, dependency: int) -> bool:
        return self.reconciliation.edge_for(self.pairs[dependency]) is not None

    @cached_property
    def successors(self) -> Successors:
        successors: list[list[int]] = [[] for _ in self.graph.ids]
        for source, target in sorted(self.first_steps()):
            successors[source].append(target)
        return successors

    def is_step(self, dependency: int) -> bool:
        """An import between a container and its own member is none."""
        return not self.reconciliation.is_nested(self.pairs[dependency])

    def place(self, dependency: int) -> Place:
        first = self.imports(dependency)[0]
        return Place(first.source, first.line)

    def evidence(self, dependency: int) -> Evidence:
        return import_evidence(self.imports(dependency)[0])

    def findings(self, steps: Sequence[int], breach: Breach) -> Iterator[Finding]:
        """One for each import statement behind the first step."""
        by_breach: dict[Breach, list[Import]] = {}
        for found in self.imports(steps[0]):
            standing = self._not_excused(found, breach)
            if standing is not None:
                by_breach.setdefault(standing, []).append(found)
        for standing, imports in by_breach.items():
            for statement in statements(imports):
                yield self.finding_at(statement, steps, standing)

    def _not_excused(self, found: Import, breach: Breach | None) -> Breach | None:
        """The first of the reasons against an import that no ignore comment names."""
        project = self.reconciliation.project
        if not project.scanner.ignore_comments(found.source):
            return breach
        matrix = self.reconciliation.matrix
        takes_tach = matrix is not None and "tachIgnore" in matrix.matrix.values
        while breach and project.excuses.use(found, breach.names, tach=takes_tach):
            breach = breach.otherwise
        return breach

    def finding_at(
        self,
        statement: Statement,
        steps: Sequence[int],
        breach: Breach,
        *,
        is_permitted: bool = False,
        edit: Edit | None = None,
    ) -> Finding:
        """`is_permitted` says that the matrix has nothing against the dependency itself."""
        source = self.sources[steps[0]]
        target = self.targets[steps[-1]]
        ends = self.graph.ends_of(source, target)
        is_drawn = all(map(self.is_drawn, steps))
        evidence: dict[str, object] = {
            "edge": self.edge_evidence(source, target),
            "import": import_evidence(statement.first),
            "drawn": is_drawn,
            **breach.evidence,
        }
        imported_file = None
        if len(steps) > 1:
            evidence["path"] = list(map(self.evidence, steps))
        elif len(statement.files) == 1 and not is_permitted and not statement.first.one_of:
            imported_file = statement.files[0]
        return Finding(
            breach.code,
            statement.place,
            breach.message,
            subject=Subject(ends=ends, file=statement.place.file, **breach.about),
            parts=self._parts(statement),
            fix=Fix(f"remove the import, or {breach.way_out}", edit=edit),
            evidence=evidence,
            blame=Blame(
                dependency=self.ends(steps[0]),
                in_code=True,
                is_drawn=is_drawn,
                is_permitted=is_permitted,
                imported_file=imported_file,
            ),
            reason=breach.reason,
            groupable=True,
            own_severity=breach.severity,
        )

    def unreported_successors(self) -> list[list[int]]:
        """`successors`, by only the drawn and permitted steps, whose imports raise no finding."""
        successors: list[list[int]] = [[] for _ in self.graph.ids]
        for source, target in sorted(self.first_steps()):
            if not self.is_reported((source, target)):
                successors[source].append(target)
        return successors

    def importer_parts(self, pairs: Iterable[Pair]) -> set[str]:
        """The files that make those dependencies, as parts of a finding."""
        parts = set()
        for pair in pairs:
            for found in self.by_pair[pair]:
                parts.add(part_of_kind("importer", found.source))
        return parts

    def _parts(self, statement: Statement) -> frozenset[str]:
        """The files and the outside packages that it imports."""
        parts = set(statement.paths)
        for name in statement.outside:
            parts.add(part_of_kind("package", self.package_of(name)))
        return frozenset(parts)

    def package_of(self, name: str) -> str:
        """`sqlalchemy` for `sqlalchemy.orm`. Under `@aws-sdk/*`, each match is a package."""
        packages = self.reconciliation.packages
        declared = packages.package_of(name)
        assert declared is not None
        if not is_glob(declared):
            return declared
        separator = next((each for each in ("/", "::") if each in name), ".")
        names = name.split(separator)
        starts = (separator.join(names[:length]) for length in range(1, len(names) + 1))
        package = next(start for start in starts if packages.package_of(start) == declared)
        return package.removeprefix("node:")

    def edge_evidence(self, source: int, target: int) -> Evidence:
        """With the diagram's line for the edge between the nodes, or else for the source."""
        edge = self.reconciliation.edge_for((source, target))
        place = self.diagram.node_place(source)
        if edge is not None:
            place = self.diagram.edge_place(edge)
        return {"from": self.graph.ids[source], "to": self.graph.ids[target], "line": place.line}
