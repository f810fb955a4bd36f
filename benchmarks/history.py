"""Times the everyday pages with ten times the episodes, and the home page with ten times the campaigns."""

from contextlib import AsyncExitStack
from uuid import uuid4

from benchmarks.campaigns import exported_nights
from benchmarks.growth import Campaign, compare, short_and_long
from benchmarks.testbed import Testbed, running_testbed
from tests.support.postgres import Postgres

_CLOSED_ROUNDS = (25, 250)
"""Of six games each."""
_CAMPAIGNS = (3, 30)
_ROUNDS_IN_A_SEASON = 3


async def run(postgres: Postgres) -> None:
    """Time the pages in a short and a long campaign, then in a young and an old club, and print the results."""
    async with short_and_long(postgres, exported_nights, _CLOSED_ROUNDS) as campaigns:
        await compare(campaigns, _campaign_reads, "One request, ms", _CLOSED_ROUNDS, write=_retitle_a_game)
    export = exported_nights(_ROUNDS_IN_A_SEASON)
    async with AsyncExitStack() as stack:
        clubs, earlier = list[Campaign](), list[Campaign]()
        for count in _CAMPAIGNS:
            testbed = await stack.enter_async_context(running_testbed(postgres))
            *others, latest = [(testbed, await testbed.import_campaign(export)) for _ in range(count)]
            clubs.append(latest)
            earlier += others
        await compare(clubs, _club_reads, "Each campaign in mid-night, ms", _CAMPAIGNS, "campaigns", _retitle_a_game)
        for testbed, campaign_id in earlier:
            await testbed.send("PATCH", f"campaigns/{campaign_id}", {"status": "retired"})
        await compare(clubs, _club_reads, "All but one retired, ms", _CAMPAIGNS, "campaigns", _retitle_a_game)


async def _retitle_a_game(testbed: Testbed, campaign_id: str) -> None:
    """Change a played game, so that a worker must bring its summary of them up to date, as it must after a result."""
    (game,) = (await testbed.send("GET", f"campaigns/{campaign_id}/episodes?status=played&limit=1"))["items"]
    await testbed.send("PATCH", f"episodes/{game['id']}", {"title": uuid4().hex})


async def _club_reads(testbed: Testbed, _: str) -> dict[str, str]:
    return {"The home page": f"/clubs/{testbed.club_id}", "`/v1/me`": "/v1/me"}


async def _campaign_reads(testbed: Testbed, campaign_id: str) -> dict[str, str]:
    (team,) = (await testbed.send("GET", f"campaigns/{campaign_id}/teams?limit=1"))["items"]
    return await _club_reads(testbed, campaign_id) | {
        "The campaign's page": f"/campaigns/{campaign_id}",
        "A team's page": f"/teams/{team['id']}",
        "Its ledger's page": f"/teams/{team['id']}/ledger",
        "A model's page": f"/characters/{team['characters'][0]['id']}",
        "`/overview`": f"/v1/campaigns/{campaign_id}/overview",
    }
