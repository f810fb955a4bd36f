"""Checked by mypy, never run. Strict mode reports an `ignore` that is not needed, so each marks a mistake caught."""

from typing import assert_type

from cliffhanger.client import AsyncClient, Client
from cliffhanger.schemas.fantastic_worlds.spending import JumpIn, UpgradeIn, WrittenAttempt
from cliffhanger.schemas.fantastic_worlds.teams import Team
from cliffhanger.schemas.journal import JournalEntry, Seated
from cliffhanger.schemas.statements import Statement


def blocking(client: Client) -> None:
    assert_type(client.acting_for(1001).get_team("t"), Team)
    assert_type(client.list_teams("c", status="active", order="desc", limit=3), list[Team])
    assert_type(client.attempt_upgrade("m", UpgradeIn(ability="pilot"), preview=True), WrittenAttempt)
    assert_type(client.get_journal("c").seats, list[Seated])
    assert_type(client.get_statement("e"), Statement)
    assert_type(client.get_statement("e", format="csv"), str)
    assert_type(next(client.stream_events("c")), JournalEntry)

    client.get_team()  # type: ignore[call-arg]
    client.list_teams("c", status="asleep")  # type: ignore[arg-type]
    client.list_teams("c", limt=3)  # type: ignore[call-arg]
    client.attempt_upgrade("m", JumpIn(archetype="ace"))  # type: ignore[arg-type]
    client.create_club({"name": "Fridays"}, preview=True)  # type: ignore[call-arg]


async def awaited(client: AsyncClient) -> None:
    assert_type(await client.acting_for("1001").get_team("t"), Team)
    assert_type(await client.list_teams("c", limit=3), list[Team])
    assert_type(await client.attempt_upgrade("m", {"ability": "pilot"}, idempotency_key="k"), WrittenAttempt)
    assert_type(await client.get_statement("e"), Statement)
    assert_type(await client.get_statement("e", format="text"), str)
    assert_type(await anext(client.stream_events("c")), JournalEntry)

    client.get_team("t")  # type: ignore[unused-coroutine]
    await client.get_journal_entry("c", "1")  # type: ignore[arg-type]
