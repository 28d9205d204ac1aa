"""`archline impact`."""


def test_impact(shop):
    for step in range(3):
        shop.commit({"db/__init__.py": f"N = {step}\n", "mail/text.py": f"N = {step}\n"})
    assert shop.report("impact") == {"diagrams": []}
    shop.write({"db/new.py": ""})
    (impact,) = shop.report("impact")["diagrams"]
    assert impact["dependents"][-1] == {"id": "mail", "chain": ["mail", "web", "core", "db"]}
    assert impact["changesWith"] == [
        {"id": "mail", "with": "db", "sharedCommits": 4, "coupling": 1}
    ]
    assert (
        shop.report("impact", "--node", "db")
        == shop.report("impact", "db")
        == {"diagrams": [impact]}
    )
    assert shop.archline("impact", "--node", "bd").returncode == 2
