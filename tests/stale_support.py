"""What the tests of stale saves share."""

from support import findings, graph

FILE = "shop.graph.json"
AGENT = ("--author", "Agent <agent@example.com>")


def drawn(*parts, **labels):
    """The chain a, b, c, d, with more `parts`, and with `labels` by node id."""
    nodes = ({"id": name, "label": label} for name, label in labels.items())
    return graph("a>b", "b>c", "c>d", *parts, *nodes)


def stale(repo, *command, **options):
    """The stale saves that `command` finds, or else `check --staged`."""
    if not command:
        command = ("check", "--staged")
    return findings(repo.report(*command, **options), "STALE_REV")


def severities(repo, *command, **options):
    return [finding["severity"] for finding in stale(repo, *command, **options)]


def edit(repo, *arguments):
    done = repo.archline("node", "set", FILE, *arguments)
    assert done.returncode == 0, done.output
