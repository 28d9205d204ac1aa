"""Sorting source files by what they are for. Only production code and scripts are judged."""

ZONES = ("production", "script", "test", "config", "generated", "vendor")
JUDGED = ("production", "script")

ATTRIBUTES_FILE = ".gitattributes"
# A package manager fills a folder of that name beside one of its manifests.
INSTALLED_BESIDE = {
    "vendor": ("go.mod", "composer.json", "Gemfile"),
    "Pods": ("Podfile",),
    "deps": ("mix.exs", "rebar.config"),
}
# How the name of a licence starts.
LICENCES = ("LICENSE", "LICENCE", "COPYING", "License", "Licence", "license", "licence")


def may_decide_zones(name: str) -> bool:
    """Whether a file of that name can change the zones of others by being there."""
    return name.startswith(LICENCES) or any(name in each for each in INSTALLED_BESIDE.values())
