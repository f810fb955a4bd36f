"""A likely slip is asked about before it is written, and an organiser can waive a refusal where they meet it."""

import re
from types import SimpleNamespace

from cliffhanger.web.form_filters import options_of
from tests.support.fantastic_worlds import Campaign, codes, down, ids, part
from tests.web.forms import Forms, become, fields_of, submit, visit
from tests.web.reading import words


async def at_desk(http, campaign, rest=""):
    become(http, campaign.organiser)
    return await visit(http, path := f"/{campaign.path}/desk{rest}"), path


async def waive(http, page, **pressed):
    """Sends the page's one form that offers a waiver, with a reason."""
    [(action, fields)] = [form for form in Forms(page.text).found if "waive-reason" in form[1]]
    return await http.post(action, data=fields | {"waive-reason": "Agreed"} | pressed, follow_redirects=True)


async def test_going_ahead_answers_only_the_warning_that_was_shown(campaign, http):
    team, *_ = [await campaign.team(name=name) for name in ("Rangers", "Claw", "Fang")]
    page, at = await at_desk(http, campaign, f"/teams/{team['id']}")

    asked = await submit(http, page, f"{at}/name", {"name": "Claw"})
    asked_again = await submit(http, asked, f"{at}/name", {"name": "Fang"})
    assert all("Go ahead anyway" in each.text for each in (asked, asked_again))
    assert (await campaign.reread(team))["name"] == "Rangers"

    await submit(http, asked_again, f"{at}/name")
    assert (await campaign.reread(team))["name"] == "Fang"


async def test_a_form_sent_twice_is_not_asked_about_its_own_work(club, campaign, http):
    await (await Campaign.begin(club)).team(name="Veterans")
    page, at = await at_desk(http, campaign, "/carry-over")

    replies = [await submit(http, page, at) for _ in range(2)]

    assert [reply.status_code for reply in replies] == [200, 200]
    assert len(await campaign.organiser.items(f"{campaign.path}/teams")) == 1


async def test_a_preview_warns_that_its_key_has_been_used(campaign):
    path, key = f"{campaign.path}/storylines", {"Idempotency-Key": "once"}

    before = await campaign.organiser.post(path, {"name": "Mars"}, headers=key, preview=True)
    await campaign.organiser.post(path, {"name": "Mars"}, headers=key)
    after = await campaign.organiser.post(path, {"name": "Mars"}, headers=key, preview=True)

    assert (codes(before), codes(after)) == ([], ["idempotency-key-used"])


async def test_an_item_that_has_gone_out_of_reach_can_be_waived_by_an_organiser_only(club, campaign, http):
    player = await club.member()
    team = await campaign.seasoned_team(player_id=player.id)
    become(http, player)
    page = await visit(http, path := f"/teams/{team['id']}/spend")
    await campaign.set_balances(team, reputation=0)

    told = await submit(http, page, f"{path}/equipment", {"item": "medkit"})
    assert ("An organiser can waive" in told.text, "waive-reason" in told.text) == (True, False)

    become(http, campaign.organiser)
    await waive(http, await submit(http, await visit(http, path), f"{path}/equipment", {"item": "medkit"}))
    assert len((await campaign.reread(team))["equipment"]) == 1


async def test_an_offer_of_a_waiver_says_if_it_would_not_be_enough(campaign, http, monkeypatch):
    team = await campaign.seasoned_team()
    become(http, campaign.organiser)
    page = await visit(http, path := f"/teams/{team['id']}/spend")
    await campaign.set_balances(team, reputation=0)

    async def offer():
        text = words(await submit(http, page, f"{path}/equipment", {"item": "medkit"}))
        return "you may waive" in text, "cannot be waived" in text

    assert await offer() == (True, False)
    monkeypatch.setattr("cliffhanger.games.fantastic_worlds.rules.equipment.MAX_ITEMS", 0)
    assert await offer() == (True, True)


async def test_a_waiver_repeats_the_button_that_was_pressed(campaign, http):
    team = await campaign.team()
    await campaign.play(part(team, down(ids(team)[0], "torso")))
    await campaign.set_balances(team, heroic=0)
    [injury] = (await campaign.reread(team))["pending_injuries"]
    become(http, campaign.organiser)
    page = await visit(http, path := f"/teams/{team['id']}/injuries")
    page = await submit(http, page, f"{path}/{injury['id']}/roll", {"die": "5"})

    refused = await submit(http, page, f"{path}/{injury['id']}/accept", {"modifier": "2"})
    name, value = re.search(r'name="(\w+)" value="(\w+)">Do it anyway', refused.text).groups()
    await waive(http, refused, **{name: value})

    assert (await campaign.reread(team))["balances"]["heroic"] == -2


async def test_a_waiver_is_offered_even_if_the_refused_form_is_not_on_the_page(campaign, http):
    team = await campaign.team()
    page, at = await at_desk(http, campaign, f"/teams/{team['id']}")

    await waive(http, await submit(http, page, f"{at}/adjust", {"_form": "gone", "points": "-3", "reason": "A fine"}))

    assert (await campaign.reread(team))["balances"]["heroic"] == -3


async def test_retiring_a_team_first_shows_its_coming_games(campaign, http):
    team = await campaign.team()
    await campaign.episode(team, title="The Long Drop")
    page, at = await at_desk(http, campaign, f"/teams/{team['id']}")

    asked = await submit(http, page, f"{at}/status")
    assert "Still to be played: The Long Drop" in words(asked)
    assert (await campaign.reread(team))["status"] == "active"

    retired = await submit(http, asked, f"{at}/status")
    assert (await campaign.reread(team))["status"] == "retired"
    assert fields_of(retired, f"{at}/status")["status"] == ["active"]


def test_a_menu_adds_to_a_name_only_what_tells_it_apart():
    players = [SimpleNamespace(id=name, name=name) for name in ("Ada", "Ben")]
    rows = [("Claw", "Ada"), ("CLAW", "Ben"), ("Claw", "Ada"), ("Fang", "Ben")]
    teams = [SimpleNamespace(id=str(n), name=name, player_id=player) for n, (name, player) in enumerate(rows)]

    assert [text for _, text in options_of(teams, players)] == [
        "Claw (Ada) (1)",
        "CLAW (Ben)",
        "Claw (Ada) (2)",
        "Fang",
    ]
