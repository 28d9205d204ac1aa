"""Each run is a process of its own, since pytest's has threads."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux makes forks")


def output_of(folder, program):
    start = "import os, select, signal\nfrom archline.canonical.base.forks import Fork\n"
    return folder.run(sys.executable, "-P", "-c", start + program).output


def test_a_fork_holds_no_pipe_open(folder):
    program = """\
reading, writing = os.pipe()
fork = Fork(signal.pause)
os.close(writing)
closed, _, _ = select.select([reading], [], [], 20)
fork.stop()
print(closed == [reading])
"""
    assert output_of(folder, program) == "True\n"


def test_a_fork_collects_none_of_the_callers_garbage(folder):
    program = """\
finalized = []
class Cycle:
    def __del__(self):
        finalized.append(True)
def work():
    garbage.clear()
    enough_to_collect = [[] for _ in range(500_000)]
    return finalized
garbage = [Cycle()]
garbage[0].itself = garbage[0]
print(Fork(work).result())
"""
    assert output_of(folder, program) == "[]\n"
