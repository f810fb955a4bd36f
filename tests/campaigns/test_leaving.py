"""What a member leaves behind: loose ends, photographs and notes, and their name in copies of a campaign."""

import pytest
from alembic.config import main as alembic_main

from cliffhanger.store.migrations import migrate
from tests.support.application import client_of, running_app
from tests.support.databases import opened
from tests.support.driver import Club
from tests.support.fantastic_worlds import Campaign, ids, part
from tests.support.forks import forked_command
from tests.support.pictures import photograph, upload
from tests.test_migrations import ALEMBIC_CONFIG, execute, rows


async def test_leaving_lists_the_loose_ends_and_warns_of_them(club, campaign):
    ada = await club.member("Ada")
    hers, other = await campaign.team(player_id=ada.id), await campaign.team()
    episode = await campaign.episode(hers, other)
    await campaign.episode(other)

    ends = await ada.get(f"members/{ada.id}/loose-ends")
    assert ([team["id"] for team in ends["teams"]], ends["last_organiser"]) == ([hers["id"]], False)
    (open_episode,) = ends["episodes"]
    assert (open_episode["id"], open_episode["status"]) == (episode["id"], "planned")
    assert [(team["id"], team["own"]) for team in open_episode["teams"]] == [(hers["id"], True), (other["id"], False)]

    for left in (
        await ada.post(f"members/{ada.id}/leave"),
        await club.organiser.patch(f"members/{ada.id}", {"status": "retired"}),
    ):
        assert (left["status"], [each["code"] for each in left["warnings"]]) == (
            "retired",
            ["teams-left", "episodes-left"],
        )
    assert (await club.organiser.refused(f"members/{club.organiser.id}/leave"))["code"] == "last-organiser"


@pytest.mark.database
async def test_erasing_takes_what_was_stored_for_a_members_teams_while_they_held_them(club, campaign):
    organiser, ada, bo = club.organiser, await club.member("Ada"), await club.member("Bo")
    team, other = await campaign.team(player_id=ada.id), await campaign.team()
    model, write_up = ids(team)[0], f"episodes/{(await campaign.play(part(team)))['id']}/write-ups/{team['id']}"
    for user, subject in ((ada, team["id"]), (organiser, other["id"])):
        await upload(user, subject, photograph())
        await user.put(f"notes/{subject}", {"text": "Painted in a week."})
    await organiser.put(write_up, {"text": "As Ada tells it."})
    await organiser.put(f"{campaign.path}/description", {"text": "Moons."})
    sequel = f"campaigns/{(await organiser.post(f'{campaign.path}/sequels', {'name': 'Part Two'}))['id']}"
    await organiser.patch(f"teams/{team['id']}", {"player_id": bo.id})
    await upload(bo, model, photograph())

    async def counts(path):
        return [len(await organiser.items(f"{path}/{kind}")) for kind in ("pictures", "notes", "write-ups")]

    await organiser.patch(f"members/{ada.id}", {"status": "retired"})
    await organiser.patch(f"members/{ada.id}", {"erase": True}, preview=True)
    assert (await counts(campaign.path), await counts(sequel)) == ([3, 2, 1], [2, 2, 0])

    await organiser.patch(f"members/{ada.id}", {"erase": True})
    assert (await counts(campaign.path), await counts(sequel)) == ([2, 1, 0], [1, 1, 0])
    assert {each["id"] for each in await organiser.items(f"{campaign.path}/pictures")} == {model, other["id"]}
    assert (await organiser.get(f"{campaign.path}/description"))["text"] == "Moons."


async def imported(club, export):
    return f"campaigns/{(await club.organiser.post(f'clubs/{club.id}/imports', export))['id']}"


async def names_in(club, path):
    return [seat["name"] for seat in (await club.organiser.get(f"{path}/export"))["seats"]]


@pytest.mark.database
async def test_an_erased_name_goes_from_every_copy_in_the_club_and_no_other_name_does(club, campaign):
    organiser, ada, bo = (
        club.organiser,
        await club.member("Ada", role="organiser"),
        await club.member("Bo", role="organiser"),
    )
    await ada.post(f"{campaign.path}/storylines", {"name": "Moons"})
    await bo.post(f"{campaign.path}/storylines", {"name": "Suns"})
    old_export = await organiser.get(f"{campaign.path}/export")
    copy = await imported(club, old_export)
    await ada.post(f"{copy}/storylines", {"name": "Stars"})
    copy_of_copy = await imported(club, await organiser.get(f"{copy}/export"))

    # Another club's Ada has the same name and the same seat.
    rivals = await Club.found(organiser.http)
    theirs = await Campaign.begin(rivals)
    await (await rivals.member("Ada", role="organiser")).post(f"{theirs.path}/storylines", {"name": "Moons"})
    foreign = await imported(club, await rivals.organiser.get(f"{theirs.path}/export"))

    await organiser.patch(f"members/{ada.id}", {"name": "Adelaide"})
    await organiser.patch(f"members/{ada.id}", {"erase": True})
    late = await imported(club, old_export)

    found = [await names_in(club, path) for path in (copy, copy_of_copy, late, foreign)]
    counts = [[names.count(name) for name in ("Ada", "Former member", "Bo")] for names in found]
    assert counts == [[0, 2, 1], [0, 2, 1], [0, 1, 1], [1, 0, 0]]


@pytest.mark.slow
@pytest.mark.database
async def test_upgrading_forgets_those_whom_the_release_erased(fresh_database_url):
    async with running_app(fresh_database_url) as app, client_of(app) as http:
        campaign = await Campaign.begin(club := await Club.found(http))
        await (await club.member("Ada", role="organiser")).post(f"{campaign.path}/storylines", {"name": "Moons"})
        await imported(club, await club.organiser.get(f"{campaign.path}/export"))
    forked_command(*ALEMBIC_CONFIG, "downgrade", "0007", program=alembic_main, database_url=fresh_database_url)

    async with opened(fresh_database_url) as database:
        await execute(database, "UPDATE member SET name = 'Former member', status = 'retired' WHERE name = 'Ada'")
        await migrate(database)
        assert await rows(database, "SELECT name FROM former_seat ORDER BY seat") == [
            ("Organiser",),
            ("Former member",),
        ]
