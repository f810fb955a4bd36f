"""How hard to try. The defaults are for CI; `make fuzz` raises them."""

import os

SCALE = int(os.environ.get("FUZZ_SCALE", "1"))
SEED = int(os.environ.get("FUZZ_SEED", "0"))
IS_LONG = SCALE > 1
BACKENDS = ("sqlite", "postgres") if IS_LONG else ("sqlite",)


def report(figures: str):
    if IS_LONG:
        print(f"\n{figures}")
