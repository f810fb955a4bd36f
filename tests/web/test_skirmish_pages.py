"""Each form of Fast VSF Party Skirmish, sent with no script."""

import html
import re

import pytest

from cliffhanger.web.games.vsf_skirmish.live.step_forms import STEPS
from tests.support.driver import User
from tests.vsf_skirmish.club import begin, fight, found, ids, part, plan
from tests.web.forms import Forms, become, confirm, fields_of, submit, visit
from tests.web.live_table import ON_SQLITE_ONLY
from tests.web.reading import words

pytestmark = ON_SQLITE_ONLY


@pytest.fixture
async def venus(club, http):
    become(http, club.organiser)
    return await begin(club)


async def send(http, path, changes=None, action=None):
    return await submit(http, await visit(http, path), action or path.partition("?")[0], changes)


async def set_status(http, page, action):
    fields = next(fields for found, fields in Forms(page.text).found if found == action and "status" in fields)
    return await http.post(action, data=fields, follow_redirects=True)


async def test_a_party_over_the_limit_keeps_its_form_and_a_legal_one_is_founded(venus, http):
    path, typed = f"/{venus.path}/parties/new", {"name": "<b>Society", "build-1": "officer/shotgun", "name-1": "Pell"}

    refused = await send(http, path, typed | {"build-4": "spark/"})
    page = await submit(http, refused, path, {"build-4": "flunky/", "build-5": ""})

    assert refused.is_client_error
    assert fields_of(refused, path)["name-1"] == ["Pell"]
    assert "&lt;b&gt;Society has been founded" in page.text
    (party,) = await venus.organiser.items(f"{venus.path}/parties")
    assert [each["name"] for each in party["figures"]] == ["Pell", "Spy 2", "Big game hunter 3", "Flunky 4"]
    assert "shotgun" in party["figures"][0]["weapons"]


async def test_a_result_by_hand_leads_to_recovery_rolls_and_a_replacement(venus, http):
    party = await found(venus, "explorer", "spy", "flunky")
    (explorer, spy, _), sheet = ids(party), f"/parties/{party['id']}"
    battle = (await send(http, f"/{venus.path}/battles/new", {"title": "The Ford"})).url.path
    fates = {f"fate-{explorer}": "out-of-action", f"fate-{spy}": "dead"}

    result = await send(http, f"{battle}/finish", fates | {f"booty-{party['id']}": "3", "victor_ids": party["id"]})
    home, unrolled = await visit(http, "/"), await visit(http, sheet)
    rolled, again = [await submit(http, unrolled, f"{sheet}/figures/{explorer}/recovery", {"die": d}) for d in "36"]
    joined = await send(http, sheet, {"build-1": "spark/", "name-1": "Volta"}, f"{sheet}/figures")
    written = await send(http, f"{battle}/plan", {"write_up": "Wet feet."})

    assert "Victory Booty carried off 3 Explorer 1 out of action Recovery roll Spy 2 dead" in words(result)
    assert f'href="{sheet}">Roll' in home.text
    assert "On a 3, Explorer 1 returns, with a lasting penalty" in words(rolled)
    assert 'class="notice neutral"' in rolled.text
    assert 'class="notice"' in joined.text
    assert "already sent once" in words(again)
    assert "Volta has joined" in words(joined)
    assert "Wet feet." in written.text
    assert re.search(r"1 The Society 1 of 1 1-0-0 \d+ [^·]+ · 3 Booty", words(await visit(http, f"/{venus.path}")))


async def test_parties_and_figures_are_renamed_and_retired(venus, http):
    party = await found(venus, "spy", "flunky")
    sheet = f"/parties/{party['id']}"

    for action in (f"{sheet}/figures/{ids(party)[0]}", sheet):
        page = await send(http, sheet, {"name": "Grey {0}"}, action)
        assert "The name is now Grey {0}." in page.text
        assert "Grey {0} has retired." in (await confirm(http, await set_status(http, page, action))).text


@pytest.mark.slow
async def test_each_steps_form_takes_its_step_and_the_battle_is_finished(venus, http):
    ours = await found(venus, "explorer", "bungler", "courtesan", "flunky", "flunky")
    theirs = await found(venus, "spy", "officer", "spark", name="Rivals")
    (explorer, bungler, courtesan, flunky, _), (spy, officer, spark) = ids(ours), ids(theirs)
    at = f"battles/{(await plan(venus, ours['id'], theirs['id']))['id']}"
    page = await visit(http, f"/{at}")
    button = html.unescape(re.search("name=\"step\" value='(.*?)'", page.text)[1])
    await submit(http, page, f"/{at}/steps", {"step": button})
    await send(http, f"/{at}/steps/bring-on", {"name": "Raptor", "big_game": "True"})
    raptor = (await venus.organiser.get(f"{at}/live"))["figures"][-1]["id"]
    # In this order, no roll can stop a later step.
    steps = [
        ("wound", flunky, {}),
        ("heal", courtesan, {"target_id": flunky}),
        ("move", explorer, {"jungle_patches": "1"}),
        ("charge", raptor, {}),
        ("check", explorer, {"check": "spot"}),
        ("trip", bungler, {}),
        ("morale", flunky, {}),
        ("roll-sidekick", explorer, {}),
        ("set-figure", courtesan, {"booty": "2"}),
        ("shoot", f"{explorer}&weapon=pistol", {"target_id": spy, "range": "11", "group_ids": [spy, raptor]}),
        ("melee", explorer, {"target_id": officer}),
        ("hit", spark, {}),
    ]
    assert {kind for kind, _, _ in steps} | {"bring-on", "undo", "begin", "next-turn", "look-out-sir"} == set(STEPS)
    for kind, figure, changes in steps:
        page = await send(http, f"/{at}/steps/{kind}?figure_id={figure}", changes)
        assert page.is_success, words(page)
        assert (await venus.organiser.get(f"{at}/live"))["step"]["kind"] == kind

    assert "Courtesan 3 heals" in words(await visit(http, f"/{at}/log"))
    await send(http, f"/{at}/finish", {"victor_ids": theirs["id"]})
    assert [each["victory"] for each in (await venus.organiser.get(at))["result"]["parties"]] == [False, True]


async def test_a_spectator_has_nothing_to_tap(venus, http):
    party = await found(venus, "spy", "flunky")
    await fight(venus, part(party, out_of_action=ids(party)[:1]))
    at = f"battles/{(await plan(venus, party['id']))['id']}"
    await venus.organiser.post(f"{at}/steps", {"kind": "begin"})
    become(http, User(http, (await venus.organiser.post(f"{venus.path}/shares"))["token"]))

    for path in (f"/parties/{party['id']}", f"/{at}"):
        page = await visit(http, path)
        assert "Flunky 2" in page.text
        assert not re.search("Roll the die|Rename|Melee|Next turn", page.text)


async def test_look_out_sir_goes_on_with_the_tables_dice(venus, http):
    ours, theirs = await found(venus, "spark"), await found(venus, "explorer", "flunky", name="Rivals")
    (spark,), (explorer, _) = ids(ours), ids(theirs)
    at = f"battles/{(await plan(venus, ours['id'], theirs['id']))['id']}"
    fatal = {"initiative": [6, 6, 6, 1, 1, 1], "attack": [9], "defence": [1], "location": [1], "damage": [1]}
    await venus.organiser.post(f"{at}/steps", {"kind": "begin"})
    assert "your range die" in words(await visit(http, f"/{at}/steps/shoot?figure_id={spark}&weapon=ray-gun"))
    for step in (
        {"kind": "roll-sidekick", "figure_id": explorer, "dice": {"sidekick": [6]}},
        {"kind": "melee", "figure_id": spark, "target_id": explorer, "dice": fatal, "ask_for_dice": True},
    ):
        await venus.organiser.post(f"{at}/steps", step)

    page = await visit(http, f"/{at}")
    button = html.unescape(re.search(r"value='([^']*look-out-sir[^']*)'", page.text)[1])

    # The Explorer lives to strike back.
    assert "Explorer 1 Throw a d10 for attack" in words(await submit(http, page, f"/{at}/steps", {"step": button}))


async def test_inside_a_campaign_rules_has_the_clubs_numbers(club, venus, http):
    await club.organiser.put(f"{venus.path}/rules", {"house_rules": {"sidekick_from": 3, "swap_damage_signs": True}})
    [path] = re.findall(r'<a href="([^"]+)">Rules</a>', (await visit(http, f"/{venus.path}")).text)

    rules = words(await visit(http, path))

    assert "A sidekick comes on 3 or more" in rules
    assert "has changed its sign" in rules


async def test_the_rules_say_what_each_face_of_a_recovery_roll_does(club, venus, http):
    for (dies, whole), said in {
        (2, 6): "2 or less dies, 6 returns whole and any other roll leaves",
        (0, 7): "any roll leaves",
        (3, 4): "3 or less dies and 4 or more returns whole.",
    }.items():
        rules = {"recovery_dies_up_to": dies, "recovery_whole_from": whole, "sidekick_from": 7}
        await club.organiser.put(f"{venus.path}/rules", {"house_rules": rules})

        page = words(await visit(http, f"/{venus.path}/skirmish-rules"))

        assert f"On a d6, {said}" in page
        assert "No sidekick comes on" in page
