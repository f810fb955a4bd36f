"""`python -m benchmarks`"""

import asyncio
from argparse import ArgumentParser

from benchmarks import audit
from benchmarks.stage import set_stage


async def main() -> None:
    parser = ArgumentParser(prog="benchmarks", description="Time a real server on a Postgres of its own.")
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 2500, 5000, 10_000], help="journal entries")
    arguments = parser.parse_args()
    async with set_stage() as stage:
        await audit.run(stage, arguments.sizes)


if __name__ == "__main__":
    asyncio.run(main())
