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
from archline.checker.tooling.tool import Tool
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
        if guard in now.gates:
            continue
        if not any(_is_still_needed(guard, run.tool, old, now) for run in runs):
            continue
        run = runs[0]
        was = f"{run.tool.name} ran from {run.way[0].file}"
        hideouts = hideouts_for(guard, old.wiring, now.wiring)
        finding = Finding(
            GATE_REMOVED,
            Place(_file_that_lost(run, old, now)),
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


def _is_still_needed(guard: Guard, tool: Tool, old: Tooling, now: Tooling) -> bool:
    """Whether the tool had code to check before the change, and still would have."""
    language = guard.language
    if not language:  # archline's own gate
        return True
    judged_before = _files_for(tool, old.code.get(language, []))
    if judged_before:
        # A file that the change only puts in another zone is still there to be checked.
        is_any_kept = any(now.files.tree.has(path) for path in judged_before)
        return is_any_kept or bool(_files_for(tool, now.code.get(language, [])))
    if language in old.code:  # with other suffixes only, as when tsc checks JavaScript
        return language in now.code

    # None of the language's code was judged: it is all tests, scripts and the like.
    is_compiler = guard.kind == "type checker" and not tool.configs
    if is_compiler:  # it builds the product, and not its tests' fixtures
        return False
    others_before = _files_for(tool, old.other_code.get(language, []))
    others_now = _files_for(tool, now.other_code.get(language, []))
    return bool(others_before and others_now)


def _files_for(tool: Tool, paths: list[str]) -> list[str]:
    if not tool.suffixes:
        return paths
    return [path for path in paths if path.endswith(tool.suffixes)]


def _file_that_lost(run: Run, old: Tooling, now: Tooling) -> str:
    """Where to report a run that is gone. Its old way is walked, from CI towards the tool."""
    tasks_now = {(script.file, script.task) for script in now.wiring.reached}
    last_file_reached = run.way[0].file
    for script in run.way:
        if not now.files.tree.has(script.file):
            return script.file  # it was deleted
        if (script.file, script.task) not in tasks_now:
            break  # the file before it no longer calls it
        last_file_reached = script.file

    is_still_called = run.way[-1] in now.wiring.reached
    old_configs = old.configs.of(run.tool)
    if is_still_called and old_configs and not now.configs.of(run.tool):
        return old_configs[0]  # it cannot run without one
    return last_file_reached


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
