import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from dialog_nlu import StoreError
from dialog_nlu.store.sqlite.batches import Batcher


@pytest.mark.parametrize("problem", [None, StoreError("the disk is full")])
def test_writes_that_wait_together_succeed_or_fail_together(problem):
    batcher, batches, first_may_end = Batcher(10), [], threading.Event()

    def write_all(items):
        batches.append(sorted(items))
        if items == [0]:
            first_may_end.wait(60)
        elif problem:
            raise problem

    with ThreadPoolExecutor(4) as threads:
        first = threads.submit(batcher.write, 0, write_all)
        while not batches:
            time.sleep(0.001)
        others = [threads.submit(batcher.write, item, write_all) for item in (1, 2, 3)]
        while not (batcher._open and len(batcher._open.items) == 3):
            time.sleep(0.001)
        assert not any(call.done() for call in (first, *others))
        first_may_end.set()
    assert batches == [[0], [1, 2, 3]] and first.exception() is None
    assert {str(call.exception()) for call in others} == {str(problem)}
