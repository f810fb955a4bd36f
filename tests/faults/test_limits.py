"""docs/limits.md against the code, and the limits that no feature's own tests reach."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from cliffhanger.api import bodies, large_bodies, paging
from cliffhanger.campaigns.routes import transfer
from cliffhanger.campaigns.rules import finales, teams
from cliffhanger.campaigns.rules.live import deciding
from cliffhanger.campaigns.rules.records import Appearance
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.write import limits
from cliffhanger.clubs import limits as club_limits
from cliffhanger.core import pictures
from cliffhanger.core.faults import Refusal
from cliffhanger.games.fantastic_worlds.rosters.teams import MAX_ABILITIES
from cliffhanger.games.fantastic_worlds.rules import builds, equipment
from cliffhanger.games.space_assassin.rules import fights, odds
from cliffhanger.games.vsf_skirmish.rules import parties
from cliffhanger.games.vsf_skirmish.rules.live import fielding
from cliffhanger.notify.events import hub
from cliffhanger.notify.webhooks import hooks
from cliffhanger.schemas import common, reviews, rounds
from cliffhanger.schemas.fantastic_worlds import episodes
from cliffhanger.schemas.fantastic_worlds.live import tracking
from cliffhanger.schemas.notes import MAX_CAMPAIGN_CHARACTERS
from cliffhanger.schemas.pictures import MAX_CAMPAIGN_MIB, MAX_PICTURES, MAX_UPLOAD_MIB
from cliffhanger.schemas.space_assassin.book import MAX_SCORE
from cliffhanger.schemas.space_assassin.fights import MAX_OPPONENTS
from cliffhanger.schemas.vsf_skirmish.battles import MOST_PARTIES
from cliffhanger.server import protocol
from cliffhanger.settings import Settings
from cliffhanger.spreadsheets import reading
from tests.faults.traffic import POINT
from tests.support.fantastic_worlds import commander, ids, model, part
from tests.support.live import Live
from tests.trust.correcting import reverse

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"
NESTING = 200


def longest(text_type):
    return text_type.__metadata__[0].max_length


def import_mib():
    (route,) = (each for each in transfer.router.routes if each.path.endswith("/imports"))
    return route.openapi_extra["x-max-body-bytes"] // bodies.MIB


def test_the_page_gives_the_codes_own_numbers():
    enforced = {
        "Requests a minute": Settings.model_fields["rate_limit"].default,
        "KiB in a request": protocol.MAX_HEAD_KIB,
        "MiB in a body": bodies.DEFAULT_LIMIT // bodies.MIB,
        "MiB in an imported": import_mib(),
        "MiB in an uploaded photograph": MAX_UPLOAD_MIB,
        "Megapixels in a JPEG": pictures.MAX_JPEG_MEGAPIXELS,
        "Megapixels in a PNG": pictures.MAX_OTHER_MEGAPIXELS,
        "Characters of a campaign's description": MAX_CAMPAIGN_CHARACTERS,
        "Photographs of a campaign": MAX_PICTURES,
        "MiB of a campaign's photographs": MAX_CAMPAIGN_MIB,
        "Levels of nesting": NESTING,
        "Members of an object": large_bodies.MAX_MEMBERS,
        "Characters in a name": longest(common.Name),
        "Characters in a reason": longest(common.Reason),
        "Characters in a write-up": longest(common.Prose),
        "Items in a page": paging.MAX_PAGE,
        "MiB in a roster workbook": reading.MAX_UNZIPPED_MIB,
        "Sheets in a roster": reading.MAX_SHEETS,
        "Filled rows": reading.MAX_ROWS,
        "of all the models in a roster": MAX_ABILITIES,
        "Rows in a roster": reading.MAX_ROWS_WITH_BLANKS,
        "Columns in a roster": reading.MAX_COLUMNS,
        "Characters in a roster": reading.MAX_CELL,
        "Streams of one token": hub.MOST_FOR_A_TOKEN,
        "Streams on each worker": hub.MOST_STREAMS,
        "Active members": club_limits.MEMBERS.most,
        "Active invites": club_limits.INVITES.most,
        "Linked Discord channels": club_limits.CHANNELS.most,
        "Campaigns of a club": club_limits.CAMPAIGNS.most,
        "Active tokens": club_limits.TOKENS.most,
        "Active calendar keys": club_limits.CALENDAR_KEYS.most,
        "Unused sign-in links": club_limits.SIGN_INS.most,
        "Webhooks of a campaign": hooks.WEBHOOKS.most,
        "Pings and redeliveries": hooks.WAITING.most,
        "Entries in a campaign": limits.MAX_ENTRIES,
        "Characters of house rules": limits.MAX_RULES_TEXT,
        "Teams of a campaign": teams.MAX_TEAMS,
        "Rounds of a campaign": limits.MAX_ROUNDS,
        "honours in one finale": finales.MAX_HONOURS,
        "Rounds in one weekly run": rounds.MAX_WEEKS,
        "Games in one request for approvals": reviews.MAX_APPROVALS,
        "Teams at a round's table": rounds.MAX_TEAMS_AT_TABLE,
        "Episodes that a team": limits.MAX_UPCOMING,
        "Records of one kind": limits.MAX_OF_A_KIND,
        "Steps of a live game": deciding.MAX_STEPS,
        "living models in a team": builds.MAX_MODELS,
        "items that a team holds": equipment.MAX_ITEMS,
        "teams in an episode": episodes.MAX_TEAMS_IN_EPISODE,
        "living models in a live game": tracking.MAX_LIVE_MODELS,
        "live game, the dead included": tracking.MAX_WITH_THE_DEAD,
        "clues in a live game": tracking.MAX_CLUES,
        "acts in a live game": tracking.MAX_ACTS,
        "figures in a party": parties.MAX_FIGURES,
        "parties in a battle": MOST_PARTIES,
        "figures in a live battle": fielding.MAX_FIGHTERS,
        "opponents in a fight": MAX_OPPONENTS,
        "a supply, or a score": MAX_SCORE,
        "working out odds": odds.MAX_STEPS,
    }
    rows = re.findall(r"^\| (.+) \| ([0-9,]+) \| [0-9]{3} `", PAGE.read_text(), re.MULTILINE)

    stated = {next((key for key in enforced if key in what), what): most for what, most in rows}

    assert stated == {key: f"{most:,}" for key, most in enforced.items()}
    assert f"{fielding.MAX_BOOTY:,} booty, and one request fights at most {fights.MAX_ROUNDS}" in PAGE.read_text()


def test_json_may_be_nested_to_its_limit_and_no_deeper():
    def nested(levels):
        return b"[" * levels + b"0" + b"]" * levels

    assert bodies.parse_json(nested(NESTING))
    with pytest.raises(Refusal, match="nested too deeply"):
        bodies.parse_json(nested(NESTING + 1))


async def assert_full(campaign, path, body, method="POST", **options):
    problem = await campaign.organiser.refused(path, body, method, **options)
    assert (problem["status"], problem["code"]) == (409, "limit-reached")


async def test_a_club_has_room_for_so_many_campaigns_channels_and_sign_ins(campaign, monkeypatch):
    for limit in (club_limits.CAMPAIGNS, club_limits.CHANNELS, club_limits.SIGN_INS):
        monkeypatch.setattr(limit, "most", 1)
    club, link = f"clubs/{campaign.club.id}", {"campaign_id": campaign.id}
    sign_ins = f"members/{campaign.organiser.id}/sign-in-links"
    await campaign.organiser.put(f"{club}/channels/100000000000000001", link)
    await campaign.organiser.post(sign_ins)

    await assert_full(campaign, f"{club}/campaigns", {"name": "Mars", "game": "fantastic-worlds"})
    await assert_full(campaign, f"{club}/imports", await campaign.organiser.get(f"{campaign.path}/export"))
    await assert_full(campaign, f"{club}/channels/100000000000000002", link, "PUT")
    await assert_full(campaign, sign_ins, None)


async def test_teams_models_items_and_steps_each_have_an_end(campaign, monkeypatch):
    team = await campaign.seasoned_team()
    await campaign.organiser.post(f"teams/{team['id']}/purchases", {"item": "rope"})
    for module, name in (
        (teams, "MAX_TEAMS"),
        (builds, "MAX_MODELS"),
        (equipment, "MAX_ITEMS"),
        (deciding, "MAX_STEPS"),
    ):
        monkeypatch.setattr(module, name, 1)
    rivals = {"name": "Rivals", "alignment": "heroic", "characters": [commander()]}

    await assert_full(campaign, f"{campaign.path}/teams", rivals)
    await assert_full(campaign, f"teams/{team['id']}/recruits", {"character": model("soldier")})
    await assert_full(campaign, f"teams/{team['id']}/purchases", {"item": "rope"})
    await assert_full(campaign, f"{(await Live.begin(campaign, team)).path}/steps", {"kind": "next-turn"})


async def test_a_full_journal_can_still_be_corrected_and_closed(campaign, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ENTRIES", 3)
    adjustments = f"teams/{(await campaign.team())['id']}/adjustments"
    third = await campaign.organiser.post(adjustments, POINT)

    await assert_full(campaign, adjustments, POINT)
    await reverse(campaign, third["seq"])
    await campaign.organiser.post(f"{campaign.path}/dice/reveal")
    await campaign.organiser.patch(campaign.path, {"status": "retired"})


async def test_playing_or_calling_off_an_episode_makes_room_for_another(campaign, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UPCOMING", 2)
    team = await campaign.team()
    first, second = [f"episodes/{(await campaign.episode(team))['id']}" for _ in range(2)]
    plan = {"title": "One Too Many", "team_ids": [team["id"]]}

    await assert_full(campaign, f"{campaign.path}/episodes", plan, preview=True)
    await campaign.organiser.patch(first, {"status": "retired"})
    await campaign.episode(team)
    await assert_full(campaign, first, {"status": "planned"}, "PATCH")
    await campaign.organiser.put(f"{second}/result", {"teams": [part(team)]})
    await campaign.episode(team)


async def test_the_retired_count_among_a_teams_models(campaign, monkeypatch):
    team = await campaign.seasoned_team(commander(), model("soldier"))
    await campaign.organiser.patch(f"characters/{ids(team)[1]}", {"status": "retired"})
    monkeypatch.setattr(limits, "MAX_OF_A_KIND", 2)

    await assert_full(campaign, f"teams/{team['id']}/recruits", {"character": model("soldier"), "die": 10})


def test_what_is_already_past_a_limit_may_change_but_not_grow():
    crowded = State.holding(Appearance(episode, 1, 0, upcoming=True) for episode in range(2, 300))
    first = crowded.need(Appearance, 2, 1)

    limits.require_state_room(crowded, crowded.change(first, awaited=True))
    with pytest.raises(Refusal, match="200 episodes"):
        limits.require_state_room(crowded, crowded.put(replace(first, episode=300)))


async def test_house_rules_cannot_pile_up_by_being_replaced(campaign, monkeypatch):
    def defining(item):
        return {
            "house_rules": {"equipment": {item: {"name": "Gadget", "cost": 1, "lifespan": "kept", "effect": "x" * 400}}}
        }

    monkeypatch.setattr(limits, "MAX_RULES_TEXT", 5_000)
    path = f"{campaign.path}/rules"

    statuses = [(await campaign.organiser.send("PUT", path, defining(f"gadget-{n}"))).status_code for n in range(12)]

    assert (statuses[:2], statuses[-1]) == ([200, 200], 409)
    await campaign.organiser.put(path, {"house_rules": {}})


async def test_an_object_with_too_many_members_is_refused_as_a_whole(http):
    reply = await http.post("/v1/games/fantastic-worlds/odds", json={"dr": {f"f{key}": 0 for key in range(5_001)}})
    assert (reply.status_code, reply.json()["detail"]) == (422, "dr: Must have at most 5,000 members.")
