"""Where wiring starts: the files of CI services and of commit hooks."""

from archline.checker.tooling.entries.git_hooks import hook_steps
from archline.checker.tooling.entries.github import github_steps
from archline.checker.tooling.entries.gitlab import gitlab_steps
from archline.checker.tooling.entries.other_ci import other_ci_steps

ENTRIES = (github_steps, gitlab_steps, other_ci_steps, hook_steps)
