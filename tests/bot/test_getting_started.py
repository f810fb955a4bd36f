"""Connecting an account, and founding a team."""

import pytest

from tests.bot.table import Table, pressing, private, public, refusal

seven_grades = pytest.mark.parametrize("table", [{"team_rule": {"method": "total-grades", "total": 7}}], indirect=True)


async def code_of(member):
    return (await member.post(f"members/{member.id}/discord-codes"))["code"]


async def newcomer(table: Table, name):
    user = table.stranger(name)
    await table.campaign.club.member(name, discord_id=user.id)
    return user


async def teams(table):
    return await table.campaign.organiser.items(f"{table.campaign.path}/teams")


async def test_a_member_from_the_pages_connects_in_private_and_the_code_is_spent(table):
    member, ann, eve = await table.campaign.club.member("Ann Page"), table.stranger("Ann"), table.stranger("Eve")
    await table.campaign.team(name="Rangers", player_id=member.id)
    assert "/connect" in refusal(await ann.command("team"))
    code = await code_of(member)

    connected = (await ann.command("connect", code=code)).message

    assert (connected.private, "**Ann Page**" in connected.text) == (True, True)
    assert (await ann.command("team")).text.startswith("Rangers")
    assert "used or expired" in refusal(await eve.command("connect", code=code))


async def test_someone_who_also_joined_in_discord_is_asked_before_leaving_a_team_behind(table):
    (ann, _), member = await table.player("Twin"), await table.campaign.club.member("Twin Page")

    question = private(await ann.command("connect", code=await code_of(member)))
    assert "keeps Team Twin" in question.text
    assert (await member.get("me"))["member"]["discord_id"] is None
    answers = await ann.double_tap(question, "Yes")

    assert [answer.text.splitlines()[0] for answer in answers] == ["Connected", "Connected"]
    assert (await member.get("me"))["member"]["discord_id"] == ann.id


async def test_a_force_is_shown_first_and_founded_once(table):
    ann = await newcomer(table, "Ann")
    [force] = await ann.autocomplete("found", name="Mine", force="kincaid")

    question = private(await ann.command("found", name="Mine", force=force))
    assert ("Sarah Litmus" in question.text, await teams(table)) == (True, [])
    await ann.double_tap(question, "Found the team")

    [team] = await teams(table)
    assert [(model["name"], model["leader"]) for model in team["characters"]] == [
        ("Kip Kincaid", True),
        ("Dr. Henry Litmus", False),
        ("Sarah Litmus", False),
    ]
    assert sum("joins the campaign" in message.text for message in table.channel()) == 1
    assert "already play **Mine**" in (await ann.command("found", name="More", force=force)).text


async def test_every_force_on_offer_is_legal_and_none_is_the_gamemasters(table):
    ann = await newcomer(table, "Ann")
    forces = await ann.autocomplete("found", name="Mine", force="")

    # Pages 94, 102, 109 and 112: Prince Thad has a third guard in the second chapter.
    assert len({force.name for force in forces}) == 6
    for force in forces:
        assert (await ann.command("found", name="Mine", force=force)).text.startswith("Found Mine?")


@seven_grades
async def test_plain_builds_are_legal_numbered_and_led_by_the_first_of_grade_3(table):
    ann = await newcomer(table, "Ann")
    models = {"model1": "cadet", "model2": "overlord", "model3": "cadet", "model4": "queen fortuna"}

    question = private(await ann.command("found", name="Mine", alignment="villainous", **models))
    assert "villainous" in public(await ann.press(question, "Found the team")).text

    [team] = await teams(table)
    assert [(model["name"], model["leader"]) for model in team["characters"]] == [
        ("Star Command Cadet 1", False),
        ("Overlord", True),
        ("Star Command Cadet 2", False),
        ("Queen Fortuna", False),
    ]


async def test_a_numbered_name_fits_the_limit_and_is_not_another_models(table):
    ann, longest = await newcomer(table, "Ann"), "G" * 80
    names = {"soldier": longest, "zealot": "Guard", "amazon": "guard 1"}
    rules = {"house_rules": {"archetypes": {id_: {"name": name} for id_, name in names.items()}}}
    await table.campaign.organiser.put(f"{table.campaign.path}/rules", rules)
    chosen = ["soldier", "soldier", "zealot", "zealot", "amazon"]

    models = {f"model{number}": id_ for number, id_ in enumerate(chosen, 1)}
    await ann.press(private(await ann.command("found", name="Mine", **models)), "Found the team")

    [team] = await teams(table)
    cut = longest[:78]
    assert [model["name"] for model in team["characters"]] == [f"{cut} 1", f"{cut} 2", "Guard 2", "Guard 3", "guard 1"]


@seven_grades
async def test_a_team_that_is_empty_or_too_big_is_refused_unless_an_organiser_waives(table):
    ann, too_big = await newcomer(table, "Ann"), {f"model{number}": "rogue" for number in (1, 2, 3)}

    assert "Choose a force" in refusal(await ann.command("found", name="Mine"))
    assert "allows 7" in refusal(await ann.command("found", name="Mine", **too_big))
    olga = table.olga
    offer = await pressing(olga, private(await olga.command("found", name="Hers", **too_big)), "Found the team")
    await olga.submit((await olga.press(offer, "Waive")).modal, reason="Guest stars")

    assert [team["name"] for team in await teams(table)] == ["Hers"]
