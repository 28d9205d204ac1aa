"""Many projects in one repository may each have a module of the same name."""

import cProfile

import pytest

from support import scanned


def calls_to_scan(project, copies):
    """The number of function calls, which unlike the time is the same on every run."""
    files = {}
    for number in range(copies):
        for path, text in project.items():
            files[path.format(number)] = text
    with cProfile.Profile() as profile:
        scanned(files)
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize(
    "project",
    [
        {"p{}/a.lua": "require 'util'", "p{}/util.lua": ""},
        {
            "p{}/spec/a_spec.lua": "package.path = '../../x/?.lua'",
            "q{}/b.lua": "require 'util'",
            "x/util.lua": "",
        },
        {"p{}/bin/a.pl": "use Util;", "p{}/modules/Util.pm": "package Util;"},
    ],
)
def test_the_work_grows_no_faster_than_the_projects(project):
    calls_to_scan(project, 1)  # which loads the language
    assert calls_to_scan(project, 120) < 5 * calls_to_scan(project, 30)
