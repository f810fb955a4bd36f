"""A full collection skips what outlived a slow one, and no garbage is kept for good."""

import gc
import math
import weakref

import pytest

from cliffhanger.server.garbage import Freezer


class Knot:
    """An object that only a collection can free."""

    def __init__(self):
        self.itself = self


@pytest.fixture
def freezer():
    gc.freeze()
    gc.callbacks.append(freezer := Freezer(slow_seconds=-1, most_growth=100_000))
    yield freezer
    gc.callbacks.remove(freezer)
    gc.unfreeze()


def is_examined(wanted):
    return any(each is wanted for each in gc.get_objects())


def test_survivors_are_skipped_only_after_a_slow_collection(freezer):
    held, freezer.slow_seconds = Knot(), math.inf
    gc.collect()
    assert is_examined(held)
    freezer.slow_seconds = -1
    gc.collect()
    assert not is_examined(held)


def test_a_frozen_cycle_is_freed_once_memory_has_grown(freezer):
    held = [Knot()]
    gc.collect()
    knot = weakref.ref(held.pop(0))
    gc.collect()
    assert knot()
    held += [str(number) for number in range(150_000)]
    gc.collect()
    gc.collect()
    assert knot() is None
