import threading
from concurrent.futures import ThreadPoolExecutor

from archline.checker.files.tree import Listing


def test_two_threads_can_each_list_a_tree_at_the_same_time():
    both_inside = threading.Barrier(2, timeout=30)

    class Waiting(Listing):
        def list_paths(self):
            both_inside.wait()
            return ["a"]

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda _: Waiting().paths, range(2))) == [["a"], ["a"]]
