import pytest

from debts import BASELINE, mill_files
from support import Folder, check_files


@pytest.fixture(scope="module")
def mill(tmp_path_factory):
    """The mill's files, with a baseline that this archline has written for them."""
    folder = Folder(tmp_path_factory.mktemp("mill"))
    files = mill_files()
    folder.write(files)
    assert folder.archline("baseline").returncode == 0
    files[BASELINE] = folder.read(BASELINE)
    report = check_files(files)
    assert (report["findings"], report["warnings"]) == ([], [])
    return files
