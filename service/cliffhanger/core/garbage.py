"""Sparing the cycle collector work that would find nothing."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

ResultT = TypeVar("ResultT")
ArgumentsT = TypeVarTuple("ArgumentsT")


@contextmanager
def loading_for_good() -> Iterator[None]:
    """For modules, which live as long as the process. Later collections skip them, so each is a short pause."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def uncollected(work: Callable[[*ArgumentsT], ResultT], *arguments: *ArgumentsT) -> ResultT:
    """For work that keeps most of what it makes, in a process that does nothing else meanwhile."""
    gc.disable()
    try:
        return work(*arguments)
    finally:
        gc.enable()
