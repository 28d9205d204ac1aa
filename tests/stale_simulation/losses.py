"""What a stale save loses, in the simulation's own terms: the rule must not mark its own work."""

ELSEWHERE = "stale, edits elsewhere"
OVERWRITES_SOME = "stale, overwrites some newer changes"
OVERWRITES_ALL = "stale, overwrites every newer change"
REPEATS = "stale, repeats a newer change"
STALE_KINDS = (ELSEWHERE, OVERWRITES_SOME, OVERWRITES_ALL, REPEATS)
# Neither git nor the store ever had the work, so no hook can know of it. It is counted apart.
UNRECORDED = "stale, over a text edit that was never committed"


def kind_of_stale_save(base: dict, latest: dict, saved: dict) -> str | None:
    """How the edits in `saved`, an old copy of `base`, bear on the newer changes in `latest`.

    None if there are no newer changes, or the copy has made just the same ones.
    """
    old = _facts_of(base)
    new = _facts_of(latest)
    own = _facts_of(saved)
    newer = {fact for fact in old | new if old.get(fact) != new.get(fact)}
    if all(own.get(fact) == new.get(fact) for fact in newer):
        return None
    overwritten = {fact for fact in newer if own.get(fact) != old.get(fact)}
    if any(own.get(fact) == new.get(fact) for fact in overwritten):
        return REPEATS
    deleted_ids = node_ids(base) - node_ids(saved)
    if all(owner in deleted_ids for owner, _ in newer - overwritten):
        return OVERWRITES_ALL
    if overwritten:
        return OVERWRITES_SOME
    return ELSEWHERE


def node_ids(graph: dict) -> set[str]:
    return {node["id"] for node in graph["nodes"]}


def _facts_of(graph: dict) -> dict:
    """Each value in the graph, by its owner (a node's id, or "edge") and its name."""
    facts = {}
    for edge in graph["edges"]:
        facts["edge", f"{edge['from']} -> {edge['to']}"] = True
    for node in graph["nodes"]:
        for name, value in node.items():
            if name != "refs":
                facts[node["id"], name] = value
        for ref in node.get("refs", ()):
            facts[node["id"], f"ref {ref}"] = True
    return facts
