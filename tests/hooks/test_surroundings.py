import os

import pytest

from archline.hooks.surroundings import Surroundings
from archline.hooks.workspace import Workspace


@pytest.mark.skipif(os.name != "posix", reason="POSIX names")
@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"XDG_CACHE_HOME": "/cache", "HOME": "/home/ann"}, "/cache"),
        ({"XDG_CACHE_HOME": "cache"}, "/here/cache"),
        ({"XDG_CACHE_HOME": "", "HOME": "/home/ann"}, "/home/ann/.cache"),
    ],
)
def test_the_cache_folder(environment, expected):
    assert Surroundings("/here", environment).cache_folder() == expected


def test_gits_variables_hold_only_in_the_folder_that_they_were_given_for(repo, folder):
    environment = {"GIT_DIR": str(repo.root / ".git"), "GIT_WORK_TREE": str(repo.root)}
    surroundings = Surroundings(str(repo.root), environment)
    assert surroundings.moved_to(".").environment == environment
    elsewhere = Workspace.around(surroundings.moved_to("../folder"))
    assert (elsewhere.root, elsewhere.git) == (str(folder.root), None)
