from random import Random

import pytest

from cliffhanger.core import dice
from tests.fuzzing.effort import SEED


@pytest.fixture
def random(monkeypatch):
    """Seeded, and so are the server's dice, so that a failure can be had again."""
    seeds = Random(SEED)
    monkeypatch.setattr(dice, "new_seed", lambda: seeds.randbytes(32).hex())
    return Random(SEED)
