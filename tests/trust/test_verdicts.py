"""Signing games off: what makes an approved game `changed`, the queue, and the to-do list."""

import random
from dataclasses import dataclass
from datetime import UTC, datetime

import pytest

from cliffhanger.campaigns.read import changed_games, review_queue
from cliffhanger.campaigns.rules.news import is_news
from cliffhanger.campaigns.rules.review_tasks import OpenReview, review_tasks
from cliffhanger.schemas.reminders import reminder
from cliffhanger.schemas.todo import TodoItem
from tests.support.driver import User, day
from tests.support.fantastic_worlds import Campaign, down, ids, part
from tests.support.reviewing import review_of
from tests.support.rounds import GAMES, Night
from tests.trust.correcting import amend, reversal, reverse
from tests.trust.transferring import export, imported

QUERY = {"verdict": "queried", "note": "Whose die was that?"}


def review_path(game):
    return f"episodes/{game['id']}/review"


async def sign(campaign, game, body=None, **options):
    return await campaign.organiser.post(review_path(game), body or {"verdict": "approved"}, **options)


async def queue(campaign, **filters):
    return await campaign.organiser.items(f"{campaign.path}/reviews", **filters)


async def owed(campaign, kind):
    return [item for item in await campaign.organiser.items(f"{campaign.path}/todo") if item["kind"] == kind]


async def statuses(campaign):
    """Each game's status, oldest first. The filters and the to-do list, which read few periods, must agree."""
    games = await queue(campaign)
    for status in ("approved", "changed"):
        assert await queue(campaign, status=status) == [game for game in games if game["status"] == status]
    waiting = {game["episode_id"] for game in games if game["status"] in ("unreviewed", "changed")}
    assert {item["id"] for item in await owed(campaign, "review")} == waiting
    return [game["status"] for game in games]


async def adjust(campaign, team, points=1):
    body = {"ledger": "heroic", "points": points, "reason": "Painted"}
    return await campaign.organiser.post(f"teams/{team['id']}/adjustments", body)


@dataclass
class Played:
    campaign: Campaign
    ann: User
    rangers: dict
    claw: dict
    game: dict


@pytest.fixture
async def played(club, campaign):
    ann, bob = await club.member("Ann"), await club.member("Bob")
    rangers, claw = await campaign.team(player_id=ann.id), await campaign.team(name="Claw", player_id=bob.id)
    return Played(campaign, ann, rangers, claw, await campaign.play(part(rangers, victory=True), part(claw)))


@pytest.mark.database
async def test_an_approval_lasts_until_something_new_shows_in_the_period(played):
    campaign, game = played.campaign, played.game
    await campaign.set_balances(played.rangers, heroic=40)
    seen, head = (await review_of(played.ann, game))["seen"], (await campaign.journal())[-1]
    approval = {"verdict": "approved", "seen": seen}

    previewed = await sign(campaign, game, approval, preview=True)
    assert (previewed["status"], previewed["seq"], await statuses(campaign)) == ("approved", None, ["unreviewed"])
    signed = await sign(campaign, game, approval)
    assert signed["verdict"] | {"at": None} == previewed["verdict"] | {"at": None}
    assert (signed["verdict"]["by"], signed["verdict"]["head_hash"]) == ("Organiser", head["hash"])
    assert (await sign(campaign, game, approval))["seq"] == signed["seq"] == head["seq"] + 1
    assert not is_news((await campaign.journal())[-1])

    failed = await played.ann.post(
        f"characters/{ids(played.rangers)[0]}/upgrades", {"ability": "sharpshooter", "die": 1}
    )

    review = await review_of(played.ann, game)
    assert (review["status"], review["verdict"]["new_seqs"]) == ("changed", [failed["seq"]])
    assert await statuses(campaign) == ["changed"]
    assert (await queue(campaign))[0]["flags"] == len(review["flags"]) > 0
    refused = await campaign.organiser.refused(review_path(game), approval)
    assert (refused["status"], refused["codes"]) == (409, ["changed-since"])


async def test_a_query_reaches_its_players_until_the_next_verdict(played):
    campaign, game = played.campaign, played.game
    assert (await campaign.organiser.refused(review_path(game), {"verdict": "queried"}))["status"] == 422
    await sign(campaign, game, QUERY)
    await adjust(campaign, played.claw)
    assert await statuses(campaign) == ["queried"]
    asked = [(item["member_name"], item["detail"]) for item in await owed(campaign, "query")]
    assert asked == [(name, f"An organiser has queried The Crystal Trap: {QUERY['note']}") for name in ("Ann", "Bob")]
    assert {item["kind"] for item in (await played.ann.get("me"))["waiting"]} == {"upgrade-session"}

    await sign(campaign, game, QUERY | {"team_id": played.claw["id"]})
    approved = await sign(campaign, game)
    assert await owed(campaign, "query") == []
    await reverse(campaign, approved["seq"])
    assert [item["member_name"] for item in await owed(campaign, "query")] == ["Bob"]


async def test_no_verdict_replaces_a_query_that_its_giver_has_not_seen(played):
    campaign, game, organiser = played.campaign, played.game, played.campaign.organiser
    stale = {"seen": (await review_of(organiser, game))["seen"]}
    await sign(campaign, game, {"verdict": "approved"} | stale)
    queried = await sign(campaign, game, QUERY | stale)
    assert (await sign(campaign, game, QUERY | stale))["seq"] == queried["seq"]

    for path, body in (
        (review_path(game), {"verdict": "approved"} | stale),
        (review_path(game), QUERY | stale | {"team_id": played.claw["id"]}),
        (f"{campaign.path}/approvals", {"games": [{"episode_id": game["id"]} | stale]}),
    ):
        refused = await organiser.refused(path, body)
        assert (refused["code"], "has queried The Crystal Trap" in refused["detail"]) == ("changed-since", True)

    assert (await queue(campaign))[0]["seen"] == queried["seen"]
    approval = {"verdict": "approved", "seen": queried["seen"]}
    assert (await sign(campaign, game, approval))["seq"] == (await sign(campaign, game, approval))["seq"]


@pytest.mark.database
async def test_games_are_approved_together_or_not_at_all(played):
    campaign, path = played.campaign, f"{played.campaign.path}/approvals"
    await campaign.play(part(played.claw))

    async def as_seen():
        return {"games": [{"episode_id": game["episode_id"], "seen": game["seen"]} for game in await queue(campaign)]}

    stale = await as_seen()
    head = await adjust(campaign, played.claw)
    assert (await campaign.organiser.refused(path, stale))["codes"] == ["changed-since"]
    assert len(await queue(campaign, status=["unreviewed", "queried"], limit=1)) == 2
    written = await campaign.organiser.post(path, await as_seen())
    assert (written["seq"], written["items"]) == (head["seq"] + 2, await queue(campaign, status="approved"))
    assert [game["episode_id"] for game in await queue(campaign, team_id=played.rangers["id"])] == [played.game["id"]]


def test_a_backlog_takes_one_task_and_is_counted_whole():
    games = [OpenReview(number, f"Game {number}", changed=False) for number in (1, *range(132, 151))]
    tasks = list(review_tasks(games, total=150))
    assert (tasks[0].detail, tasks[1].detail) == ("Review Game 1, and 130 more games after it.", "Review Game 132.")
    assert (len(tasks), sum(task.count for task in tasks)) == (20, 150)


@pytest.mark.slow
async def test_other_play_changes_neither_the_status_nor_the_mark(club, played):
    campaign, organiser, game = played.campaign, played.campaign.organiser, played.game
    seen = (await sign(campaign, game))["seen"]
    other = await campaign.seasoned_team(name="Others")
    await organiser.patch(f"episodes/{game['id']}", {"write_up": "A close thing."})
    night = await organiser.post(f"{campaign.path}/rounds", {"name": "Week 2", "date": day(7)})
    await played.ann.put(f"rounds/{night['id']}/attendance", {"team_id": played.rangers["id"], "attending": True})
    await campaign.play(part(played.rangers), part(other))
    await adjust(campaign, played.rangers)
    await organiser.patch(campaign.path, {"status": "retired"})

    review = await review_of(organiser, game)
    assert (review["status"], review["seen"]) == ("approved", seen)
    assert (await sign(campaign, game, QUERY))["status"] == "queried"
    copy = await imported(club, await export(campaign))
    assert [game["status"] for game in await queue(copy)] == ["queried", "unreviewed", "unreviewed"]


@pytest.mark.slow
@pytest.mark.parametrize("dependants", ["refuse", "reverse"])
async def test_a_result_that_is_recorded_anew_is_not_approved(played, dependants):
    campaign, game = played.campaign, played.game
    await sign(campaign, game)
    assert (await reverse(campaign, game["seq"], dependants))["dependants"] == []
    assert await statuses(campaign) == []
    assert (await campaign.organiser.refused(review_path(game), QUERY))["codes"] == ["not-played"]
    result = {"teams": [part(played.rangers, victory=True), part(played.claw)]}
    await campaign.organiser.put(f"episodes/{game['id']}/result", result)
    assert await statuses(campaign) == ["changed"]


@pytest.mark.slow
async def test_a_correction_changes_only_the_periods_that_it_touches(played):
    campaign, first = played.campaign, played.game
    second = await campaign.play(part(played.rangers))
    later = await adjust(campaign, played.rangers)
    for game in (first, second):
        await sign(campaign, game)

    await amend(campaign, first, part(played.rangers), part(played.claw, victory=True))
    assert await statuses(campaign) == ["changed", "approved"]

    await sign(campaign, first)
    await reverse(campaign, second["seq"], "keep")
    assert await statuses(campaign) == ["changed"]
    assert later["seq"] in (await review_of(played.ann, first))["verdict"]["new_seqs"]


@pytest.mark.slow
async def test_an_injury_roll_or_new_rules_change_an_approved_game(played):
    campaign, organiser = played.campaign, played.campaign.organiser
    second = await campaign.play(part(played.claw, down(ids(played.claw)[0], "torso")))
    for game in (played.game, second):
        await sign(campaign, game)
    (injury,) = await owed(campaign, "injury")
    await organiser.post(f"injuries/{injury['id']}/roll", {"die": 10, "modifier": 0})
    assert await statuses(campaign) == ["approved", "changed"]
    await organiser.put(f"{campaign.path}/rules", {"house_rules": {"upgrade_every": 3}})
    assert await statuses(campaign) == ["changed", "changed"]


@pytest.mark.slow
async def test_a_verdict_that_makes_no_sense_is_refused(played):
    campaign, organiser, game = played.campaign, played.campaign.organiser, played.game
    stranger, once = await campaign.team(name="Others"), {"episode_id": game["id"], "seen": "x"}
    for path, body, status in [
        (review_path(game), QUERY | {"team_id": stranger["id"]}, 422),
        (review_path(game), {"verdict": "approved", "team_id": played.claw["id"]}, 422),
        (f"{campaign.path}/approvals", {"games": [once, once]}, 422),
        (f"{campaign.path}/approvals", {"games": [once | {"episode_id": stranger["id"]}]}, 422),
    ]:
        assert (await organiser.refused(path, body))["status"] == status
    assert await statuses(campaign) == ["unreviewed"]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
async def test_a_night_waits_on_no_review_and_its_reviewed_table_can_be_dropped(club, game):
    night = await Night.set(club, game)
    a, b, c, d = night.teams
    tables = (await night.seat([a, b], [c, d]))["tables"]
    results = [await night.report(table) for table in tables]
    board = await night.organiser.get(f"{night.path}/board")
    await sign(night.campaign, results[0], QUERY)

    assert await night.organiser.get(f"{night.path}/board") == board
    assert [each["status"] for each in await queue(night.campaign, round_id=night.id)] == ["queried", "unreviewed"]
    items = [TodoItem(**item) for item in await owed(night.campaign, "review")]
    assert reminder(items, datetime.now(UTC), age=lambda *_: "new") == ["Organisers:\n- 1 game to review. (new)"]
    await night.undo(results[0])
    await night.seat([c, d], byes=[a, b])
    assert await owed(night.campaign, "query") == []


@pytest.mark.slow
async def test_a_filter_reads_only_the_periods_that_something_has_touched(played, monkeypatch):
    campaign, games = played.campaign, [played.game]
    for _ in range(4):
        await sign(campaign, games[-1])
        await campaign.organiser.patch(f"episodes/{games[-1]['id']}", {"write_up": "A close thing."})
        games.append(await campaign.play(part(played.rangers), part(played.claw)))
        spent = await adjust(campaign, played.claw)
    await sign(campaign, games[-1])
    await reverse(campaign, spent["seq"])
    read, read_periods = set(), review_queue.read_periods

    async def noting(*arguments):
        periods = await read_periods(*arguments)
        read.update(period.result.seq for period in periods)
        return periods

    for module in (review_queue, changed_games):
        monkeypatch.setattr(module, "read_periods", noting)
    assert [game["episode_id"] for game in await queue(campaign, status="changed")] == [games[-1]["id"]]
    assert read == {games[-1]["seq"]}


async def test_an_ordinary_entry_has_only_the_latest_approvals_looked_at_again(played, monkeypatch):
    campaign, looked_at = played.campaign, set()
    await sign(campaign, played.game)
    latest = await campaign.play(part(played.rangers), part(played.claw))
    await sign(campaign, latest)
    assert await statuses(campaign) == ["approved", "approved"]
    monkeypatch.setattr(changed_games, "_is_touched", lambda side, _: looked_at.add(side.start))

    await adjust(campaign, played.claw)

    assert (await statuses(campaign), looked_at) == (["approved", "changed"], {latest["seq"]})


@pytest.mark.slow
async def test_the_filters_agree_with_the_periods_through_random_play(played):
    campaign, chance = played.campaign, random.Random(3)
    teams, written, met = [played.rangers, played.claw, await campaign.team(name="Others")], [], set()
    for _ in range(40):
        if (step := chance.choice(["play", "adjust", "undo"])) == "play":
            written.append(await campaign.play(*map(part, chance.sample(teams, 2))))
        elif step == "adjust" or not written:
            written.append(await adjust(campaign, chance.choice(teams)))
        else:
            body = {"reason": "A slip", "dependants": chance.choice(["keep", "reverse"])}
            reply = await campaign.organiser.send("POST", reversal(campaign, chance.choice(written)["seq"]), body)
            assert reply.status_code in (201, 409)
            written += [reply.json()] if reply.is_success else []
        met.update(await statuses(campaign))
        if chance.random() < 0.7 and (games := await queue(campaign, status=["unreviewed", "changed"])):
            seen = [{"episode_id": game["episode_id"], "seen": game["seen"]} for game in games]
            await campaign.organiser.post(f"{campaign.path}/approvals", {"games": seen})
    assert met == {"unreviewed", "approved", "changed"}
