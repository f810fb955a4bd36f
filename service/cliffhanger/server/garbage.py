"""Keeps the pauses for collecting garbage short, however much a worker holds in memory.

A full collection stops every thread while it examines every object, and a large request sets off several. So objects
that outlive a slow one are frozen, and later ones skip them. A frozen object is still freed when its last reference
goes. Only one in a cycle is not, so all are examined again if memory has grown a great deal.
"""

import gc
import sys
from dataclasses import dataclass, field
from time import thread_time

# A full collection then meets at most about 70,000 new objects. Python's own thresholds vary with its version.
_THRESHOLDS = 2_000, 5, 4
_OLDEST_GENERATION = 2


@dataclass
class Freezer:
    """A callback for `gc.callbacks`, which freezes the survivors of a full collection that took over `slow_seconds`.

    It thaws everything when memory has grown by `most_growth` blocks. The default is roughly 400 MB.
    """

    slow_seconds: float = 0.03
    most_growth: int = 4_000_000
    _began: float = field(default=0, init=False)
    _fewest_blocks: int = field(default_factory=sys.getallocatedblocks, init=False)

    def __call__(self, phase: str, collection: dict[str, int]) -> None:
        if collection["generation"] != _OLDEST_GENERATION:
            return
        if phase == "start":
            self._began = thread_time()
        elif self._growth() > self.most_growth:
            gc.unfreeze()
            self._fewest_blocks = sys.getallocatedblocks()
        elif thread_time() - self._began > self.slow_seconds:
            gc.freeze()

    def _growth(self) -> int:
        """Return how many more blocks of memory are in use now than at the lowest point since the last thaw."""
        blocks = sys.getallocatedblocks()
        self._fewest_blocks = min(self._fewest_blocks, blocks)
        return blocks - self._fewest_blocks


def shorten_collections() -> None:
    """Set up this process's garbage collector. Call it once the application is built."""
    gc.set_threshold(*_THRESHOLDS)
    gc.freeze()
    gc.callbacks.append(Freezer())
