"""The gates that a change removes, and the languages that have none."""

from collections.abc import Iterator

from archline.canonical.base.wording import some
from archline.checker.languages.registry import LANGUAGES
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.place import NOWHERE, Place
from archline.checker.project.project import Project
from archline.checker.tooling.codes import GATE_REMOVED, TOOLING_GAP
from archline.checker.tooling.hideouts import hideouts_for
from archline.checker.tooling.steps import Unseen
from archline.checker.tooling.survey import Guard, Tooling, has_known_tools, tooling_of
from archline.checker.tooling.wiring import Run

_LONGEST_NAME = 100


def tooling_findings(project: Project, before: Project) -> list[Finding]:
    """The findings, with their statuses, and with the severities that the config sets."""
    now = tooling_of(project)
    old = tooling_of(before)
    findings = []
    for finding in _removed_gates(old, now):
        # By the config from before, or a change could hide its own loosening.
        setting = before.config.severity_of(GATE_REMOVED.name, finding.place.file)
        if setting == "warning":
            findings.append(finding.with_severity(setting))
        elif setting != "off":
            findings.append(finding)
    gaps = [language for language in now.main_languages() if _has_gap(language, old, now)]
    if gaps and project.config.severity_of(TOOLING_GAP.name, "") != "off":
        findings.append(_gap(gaps, now))
    return findings


def _removed_gates(old: Tooling, now: Tooling) -> Iterator[Finding]:
    for guard, runs in old.gates.items():
        if guard in now.gates or not any(_has_code_left(guard, run, old, now) for run in runs):
            continue
        run = runs[0]
        was = f"{run.tool.name} ran from {run.way[0].file}"
        hideouts = hideouts_for(guard, old.wiring, now.wiring)
        finding = Finding(
            GATE_REMOVED,
            Place(_broken_link(run, old, now)),
            f"the {guard} is gone: {was}, and now no such tool can fail a commit or a build",
            subject=Subject(guard=guard),
            fix=Fix(f"put it back, or wire in another {guard.kind}"),
            evidence={"language": guard.language, "kind": guard.kind, "tool": run.tool.name},
            status="new",
        )
        if hideouts:
            finding = finding._replace(
                message=f"the {guard} may be gone: {was}, "
                f"and archline cannot see whether it runs in {_names(hideouts)}",
                fix=Fix("make sure that it does"),
                own_severity="warning",
            )
        yield finding


def _has_code_left(guard: Guard, run: Run, old: Tooling, now: Tooling) -> bool:
    """Whether there was code for the tool to check, and still is."""
    if not guard.language:
        return True

    def checked(code: dict[str, list[str]]) -> list[str]:
        paths = code.get(guard.language, [])
        return [path for path in paths if path.endswith(run.tool.suffixes or "")]

    former = checked(old.code)
    if (
        former
    ):  # a leftover `setup.py` is no reason to keep a linter, and a new zone none to drop it
        return bool(checked(now.code)) or any(map(now.files.tree.has, former))
    if run.tool.suffixes and old.code.get(guard.language):  # as tsc checks JavaScript too
        return bool(now.code.get(guard.language))
    if not run.tool.configs and guard.kind == "type checker":
        return False  # a compiler builds the product, and not its tests' fixtures
    return bool(checked(old.other_code) and checked(now.other_code))


def _broken_link(run: Run, old: Tooling, now: Tooling) -> str:
    """The file in which the way to the tool now ends."""
    tasks = {(script.file, script.task) for script in now.wiring.reached}
    last_reached = run.way[0]
    for script in run.way:
        if not now.files.tree.has(script.file):
            return script.file
        if (script.file, script.task) not in tasks:
            break
        last_reached = script
    configs = old.configs.of(run.tool)
    if run.way[-1] in now.wiring.reached and configs and not now.configs.of(run.tool):
        return configs[0]
    return last_reached.file


def _has_gap(language: str, old: Tooling, now: Tooling) -> bool:
    return has_known_tools(language) and not (now.is_guarded(language) or old.is_guarded(language))


def _gap(languages: list[str], now: Tooling) -> Finding:
    titles = [LANGUAGES[language].title for language in languages]
    message = f"no linter or type checker was found in CI or a commit hook for {', '.join(titles)}"
    unseen = [each for each in now.wiring.unseen if each.may_run_anything]
    if unseen:
        message += f"; archline cannot see into {_names(unseen)}"
    return Finding(
        TOOLING_GAP,
        NOWHERE,
        message,
        subject=Subject(),
        fix=Fix("run one in CI or from a commit hook"),
        evidence={"languages": languages},
        status="old",
    )


def _names(unseen: list[Unseen]) -> str:
    return some(sorted({each.name[:_LONGEST_NAME] for each in unseen}), most=2)
