"""Pairing a round, playing at its tables and closing it."""

from cliffhanger.client import AsyncClient
from tests.bot.table import confirming, long_name, private, public, refusal, reviewed, whole_text
from tests.support.driver import day
from tests.support.fantastic_worlds import part
from tests.support.rounds import seating


def seated(round_):
    return sorted(sorted(each["team_ids"]) for each in round_["tables"])


async def test_an_organiser_sees_why_and_publishes_what_was_shown_once(table):
    teams = [team for _, team in await table.players("Ann", "Bob", "Cy")]
    path, before = await table.night(*teams), len(table.channel())
    suggested = await table.campaign.organiser.get(f"{path}/suggestion", method="round-robin", odd="bye")

    shown = private(await table.olga.command("pair", method="round-robin", odd="bye"))
    assert "have not met" in shown.text
    assert f"https://club.example.org/{path}/pairing" in shown.text
    assert (await table.get(path))["status"] == "open"
    first, second = await table.olga.double_tap(shown, "Publish")

    published = await table.get(path)
    assert (seated(published), published["byes"]) == (seated(suggested), suggested["byes"])
    assert "Not " not in first.text + second.text
    [posted] = table.channel()[before:]
    assert (": to play" in posted.text, "**Bye (1):**" in posted.text) == (True, True)


async def test_a_suggestion_that_attendance_or_other_tables_overtook_is_shown_again(table):
    (_, rangers), (_, horde), (cy, late) = await table.players("Ann", "Bob", "Cy")
    path = await table.night(rangers, horde)
    shown = private(await table.olga.command("pair"))
    await cy.command("attend")
    shown = private(await table.olga.press(shown, "Publish"))
    assert ("Not published" in shown.text, "Team Cy" in shown.text) == (True, True)

    by_hand = seating([rangers, late], byes=[horde])
    await table.campaign.organiser.put(f"{path}/tables", by_hand)
    shown = private(await table.olga.press(shown, "Publish"))
    assert ("nothing to publish" in shown.text, seated(await table.get(path))) == (True, seated(by_hand))
    shown = private(await table.olga.press(shown, "Pair the byes too"))
    assert public(await table.olga.press(shown, "Publish"))


async def test_an_answer_in_the_moment_before_the_write_stops_it_too(table, monkeypatch):
    teams = [team for _, team in await table.players("Ann", "Bob")]
    path = await table.night(*teams)
    shown, set_tables = private(await table.olga.command("pair")), AsyncClient.set_tables

    async def overtaken(client, *arguments, **options):
        await table.campaign.organiser.put(f"{path}/attendance", {"team_id": teams[0]["id"], "attending": False})
        return await set_tables.__get__(client, AsyncClient)(*arguments, **options)

    monkeypatch.setattr(AsyncClient, "set_tables", overtaken)
    assert "Not published" in private(await table.olga.press(shown, "Publish")).text
    assert (await table.get(path))["tables"] == []


async def test_pairing_latecomers_keeps_the_table_that_has_begun(table):
    (ann, rangers), (_, horde), *late = await table.players("Ann", "Bob", "Cy", "Di")
    path = await table.night(rangers, horde, tables=[(rangers, horde)])
    [begun] = (await table.get(path))["tables"]
    await table.campaign.organiser.put(
        f"episodes/{begun['episode_id']}/result", {"teams": [part(rangers, victory=True), part(horde)]}
    )
    for user, _ in late:
        assert "tell an organiser" in (await user.command("attend")).text
    assert "**Waiting for a table (2):** Team Cy, Team Di" in (await ann.command("fixtures")).text

    posted = public(await table.olga.press(private(await table.olga.command("pair")), "Publish"))

    assert "`1` **Team Ann** v **Team Bob**: won by Team Ann" in posted.text
    assert "`2` **Team Cy** v **Team Di**: to play" in posted.text
    assert (await table.get(path))["tables"][0] == begun


async def test_pairing_again_keeps_a_bye_until_it_is_freed_or_its_team_retires(table):
    teams = [team for _, team in await table.players("Ann", "Bob", "Cy", "Di")]
    path, olga = await table.night(*teams), table.olga
    await table.campaign.organiser.put(f"{path}/tables", seating(byes=teams[:1]))

    await olga.press(private(await olga.command("pair", method="round-robin")), "Publish")
    kept = await table.get(path)
    assert (kept["byes"], seated(kept)) == ([teams[0]["id"]], [sorted(team["id"] for team in teams[1:])])

    freed = private(await olga.press(private(await olga.command("pair")), "Pair the byes too"))
    assert ("Bye (" in freed.text, freed.buttons) == (False, ["Publish", "Keep the byes"])
    await table.campaign.organiser.patch(f"teams/{teams[0]['id']}", {"status": "retired"})
    shown = private(await olga.command("pair")).text
    assert ("Team Ann" in shown, "Team Bob" in shown) == (False, True)


async def test_a_round_left_open_is_the_one_to_close_but_not_the_one_to_pair(table):
    teams = [team for _, team in await table.players("Ann", "Bob", "Cy")]
    await table.night(*teams, tables=[teams[:2]], days_ahead=-4)
    await table.night(*teams, name="Week 2", days_ahead=3)
    assert "Tables for Week 2" in (await table.olga.command("pair")).text

    closed = public(await table.olga.press(private(await table.olga.command("close-round")), "Close it"))
    assert (closed.text.startswith("Week 1"), "**Had no table (1):** Team Cy" in closed.text) == (True, True)
    assert "has not come yet" in (await table.olga.command("close-round")).text


@confirming
async def test_confirm_opens_the_players_table_and_a_reported_game_is_not_offered_for_forfeit(table):
    (ann, rangers), (bob, horde) = await table.players("Ann", "Bob")
    await table.campaign.episode(rangers, horde, title="An Old Score", played_on=day(-20))
    await table.night(rangers, horde, tables=[(rangers, horde)], days_ahead=-1)
    await ann.press(private(await ann.press(await reviewed(ann), "Send")), "Yes")
    await ann.press(await reviewed(ann), "Send")

    assert len(await bob.autocomplete("confirm", episode="")) == 2
    assert (await bob.command("confirm")).text.startswith("Week 1, table 1")
    assert (await bob.command("confirm", episode="Old")).text.startswith("An Old Score")
    refusal(await table.olga.command("forfeit", team="Bob"))


@confirming
async def test_a_player_who_mends_a_tables_result_cannot_choose_its_date(table):
    (ann, rangers), (bob, horde) = await table.players("Ann", "Bob")
    await table.night(rangers, horde, tables=[(rangers, horde)])
    await ann.press(await reviewed(ann), "Send")
    form = (await bob.press((await bob.command("confirm")).message, "Dispute")).modal
    await bob.submit(form, reason="I won")
    assert (await reviewed(bob)).buttons == ["Send", "Start again"]


async def test_a_date_that_a_player_may_not_give_a_table_can_be_taken_out_of_their_draft(table):
    (ann, rangers), (_, horde) = await table.players("Ann", "Bob")
    await table.night(rangers, horde, tables=[(rangers, horde)])
    member = f"members/{rangers['player_id']}"
    await table.campaign.organiser.patch(member, {"role": "organiser"})
    await ann.submit((await ann.press(await reviewed(ann), "Date")).modal, date=day(-1))
    await table.campaign.organiser.patch(member, {"role": "player"})

    review = await reviewed(ann)
    assert review.buttons == ["Use the table's date", "Start again"]
    assert private(await ann.press(review, "Use the table's date")).buttons == ["Send", "Start again"]


async def test_a_player_cannot_use_an_organisers_commands_nor_a_former_organiser_their_button(table):
    (ann, rangers), (_, horde) = await table.players("Ann", "Bob")
    await table.night(rangers, horde)
    promote, member = table.campaign.organiser.patch, f"members/{rangers['player_id']}"
    await promote(member, {"role": "organiser"})
    pairing, closing = private(await ann.command("pair")), private(await ann.command("close-round"))
    await promote(member, {"role": "player"})
    before = await table.kinds(), table.channel()

    for command, options in (("pair", {}), ("remind", {}), ("close-round", {}), ("forfeit", {"team": "Bob"})):
        assert "Only an organiser" in refusal(await ann.command(command, **options))
    assert "organiser" in refusal(await ann.press(pairing, "Publish"))
    assert "organiser" in refusal(await ann.press(closing, "Close it"))
    assert (await table.kinds(), table.channel()) == before


async def test_a_seated_player_is_led_to_their_table(table):
    (ann, rangers), (_, horde), (_, other) = await table.players("Ann", "Bob", "Cy")
    await table.campaign.episode(rangers, other, played_on=day(-20))
    path = await table.night(rangers, horde, tables=[(rangers, horde)])

    assert "you are at table 1, **Team Ann** v **Team Bob**" in (await ann.command("todo")).text
    assert private(await ann.command("plan", opponent="Bob")).buttons[0].startswith("Report Week 1, table 1")
    review = await reviewed(ann)
    assert review.buttons == ["Send", "Start again"]
    await ann.press(review, "Send")

    [seat] = (await table.get(path))["tables"]
    assert (await table.get(f"episodes/{seat['episode_id']}"))["status"] == "played"


async def test_a_planned_game_needs_no_title_and_joins_the_only_running_storyline(table):
    (ann, _), *_ = await table.players("Ann", "Bob", "Cy")
    storylines = f"{table.campaign.path}/storylines"
    only = await table.campaign.organiser.post(storylines, {"name": "The Ice Moon"})
    await ann.command("plan", opponent="Bob")
    await table.campaign.organiser.post(storylines, {"name": "The Fire Moon"})
    await ann.command("plan", opponent="Cy", date=day(5))
    episodes = await table.campaign.organiser.items(f"{table.campaign.path}/episodes")
    assert [(each["title"], each["storyline_id"]) for each in episodes] == [
        ("Team Ann v Team Bob", only["id"]),
        ("Team Ann v Team Cy", None),
    ]


async def test_a_forfeit_and_closing_the_round_each_ask_first(table):
    teams = [team for _, team in await table.players("Ann", "Bob", "Cy", "Di", "Ed")]
    path = await table.night(*teams, tables=[teams[:2], teams[2:4]])
    assert "has no table" in refusal(await table.olga.command("forfeit", team="Ed"))

    question = private(await table.olga.command("forfeit", team="Bob"))
    assert "**Team Bob** loses" in question.text
    assert "Team Bob did not come" in public(await table.olga.press(question, "Record")).text

    question = private(await table.olga.command("close-round"))
    assert ("table 2" in question.text, (await table.get(path))["status"]) == (True, "paired")
    closed = public(await table.olga.press(question, "Close it"))
    assert ("forfeited by Team Bob" in closed.text, (await table.get(path))["status"]) == (True, "closed")


async def test_forty_teams_with_the_longest_names_fit_and_none_is_lost(table):
    players = [await table.player(long_name(number), name=long_name(number)) for number in range(40)]
    (ann, _), olga = players[0], table.olga
    await table.night(*(team for _, team in players), name=long_name(99))

    sheet = public(await olga.command("fixtures", share=True))
    texts = [await whole_text(ann, sheet), await whole_text(olga, shown := private(await olga.command("pair")))]
    texts.append(await whole_text(ann, public(await olga.press(shown, "Publish"))))
    texts.append(await whole_text(olga, private(await olga.command("todo"))))
    reminders = (await olga.command("remind")).public_messages

    assert all(f"{number:02} \\*" in text for text in texts for number in range(40))
    assert table.discord.latest(sheet) == sheet
    assert len(reminders) > 1
    assert sorted(user_id for each in reminders for user_id in each.pinged) == [user.id for user, _ in players]


async def test_pairing_again_asks_before_it_drops_a_table_with_a_prize_at_stake(table):
    teams = [team for _, team in await table.players("Ann", "Bob", "Cy")]
    organiser, path = table.campaign.organiser, await table.night(*teams)
    before = await organiser.put(f"{path}/tables", seating(teams))
    prize = await organiser.post(f"{table.campaign.path}/prizes", {"name": "The Crown"})
    await organiser.put(
        f"prizes/{prize['id']}/stakes", {"episode_id": before["tables"][0]["episode_id"], "staked": True}
    )

    asked = private(await table.olga.press(private(await table.olga.command("pair", odd="bye")), "Publish"))

    assert "The Crown is at stake in" in asked.text
    assert seated(await table.get(path)) == seated(before)
    await table.olga.press(asked, "Yes")
    assert len((await table.get(path))["byes"]) == 1
