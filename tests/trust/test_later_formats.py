"""Every release must open formats 2 and 3. If a test here fails, mend the code, never the fixtures.

The database and the export hold one campaign. Les Fusées beat Claw in a round, by an amendment that redid their next
game, a draw. That finished a storyline, and a live game against Comets is open. Format 3 is the same campaign, with a
later step, and a note and a photograph that were stored with their member.
"""

import json
import shutil
from base64 import b64decode
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.support.application import ADMIN_TOKEN, client_of, running_app
from tests.support.databases import migrated
from tests.support.driver import Club, User
from tests.support.fantastic_worlds import Campaign, ids
from tests.support.live import Live
from tests.support.pictures import opened
from tests.trust.transferring import hashes_of, imported

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("backend", ["sqlite"], indirect=True)]


@pytest.fixture(params=["format-2", "format-3"])
def folder(request):
    return Path(__file__).parents[1] / "fixtures" / request.param


@asynccontextmanager
async def campaign_in(file):
    async with running_app(await migrated(f"sqlite:///{file}")) as app, client_of(app) as http:
        admin = User(http, ADMIN_TOKEN)
        (club,) = await admin.items("clubs")
        (campaign,) = await admin.items(f"clubs/{club['id']}/campaigns")
        yield Campaign(campaign["id"], Club(club["id"], admin, admin))


@pytest.fixture(params=["export", "database", "backup"])
async def old_campaign(request, club, folder, tmp_path):
    if request.param == "export":
        yield await imported(club, (folder / "export.json").read_bytes())
        return
    file = shutil.copy(folder / "sqlite.db", tmp_path)
    if request.param == "backup":
        async with campaign_in(file) as campaign:
            backup = await campaign.organiser.post("backups")
            reply = await campaign.organiser.send("GET", f"backups/{backup['id']}")
        (file := tmp_path / "restored.db").write_bytes(reply.raise_for_status().content)
    async with campaign_in(file) as campaign:
        yield campaign


async def check_the_record(campaign, document):
    read = campaign.organiser.items
    rockets, claw, comets = teams = await read(f"{campaign.path}/teams")
    # Two games at 4 and a victory at 5 (p. 88). Claw was given 31 for a jump, which the amendment undid.
    assert [team["balances"]["heroic"] for team in teams] == [2 * 4 + 5, 2 * 4 + 31, 0]
    points = {row["name"]: row["points"] for row in await read(f"{campaign.path}/standings")}
    assert points == {"Les Fusées 🚀": 3 + 1, "Claw": 1, "Comets": 1}
    (night,) = await read(f"{campaign.path}/rounds")
    assert (night["status"], len(night["attending"]), night["byes"]) == ("closed", 3, [comets["id"]])
    assert [game["status"] for game in await read(f"{campaign.path}/reviews")] == ["approved", "queried"]
    (prize,) = await read(f"{campaign.path}/prizes")
    assert (prize["first_holder_id"], prize["holders"][0]["team_id"]) == (claw["id"], rockets["id"])
    (storyline,) = await read(f"{campaign.path}/storylines")
    assert storyline["finale"]["winner_ids"] == [rockets["id"]]
    assert ("Best painted", "Claw") in [(each["title"], each["recipient"]) for each in storyline["finale"]["honours"]]
    journal = (await campaign.journal())[: len(document["journal"])]
    assert journal == document["journal"]
    assert [entry["hash"] for entry in journal] == list(hashes_of(journal))


async def check_the_words_and_the_picture(campaign, document):
    organiser = campaign.organiser
    rockets, *_ = await organiser.items(f"{campaign.path}/teams")
    assert (await organiser.get(f"{campaign.path}/description"))["text"] == "A serial in twelve parts."
    assert (await organiser.get(f"notes/{ids(rockets)[0]}"))["text"] == "Née sur <Mars>.\nNever lands."
    assert [each["text"] for each in await organiser.items(f"{campaign.path}/write-ups")] == ["We won after all."]
    picture = opened((await organiser.send("GET", f"pictures/{rockets['id']}")).content)
    (exported,) = document["attachments"]["pictures"]
    assert (picture.size, picture.tobytes()) == ((8, 6), opened(b64decode(exported["jpeg"])).tobytes())


async def test_an_old_campaign_is_whole_audits_clean_and_is_played_on(old_campaign, folder):
    campaign, document = old_campaign, json.loads((folder / "export.json").read_bytes())
    await check_the_record(campaign, document)
    await check_the_words_and_the_picture(campaign, document)
    assert (await campaign.audit())["ok"]

    (episode,) = await campaign.organiser.items(f"{campaign.path}/episodes", status="planned")
    live = Live(campaign.organiser, episode["id"])
    assert (await live.step("next-turn"))["models"][0]["crossed"] == {"arms": 2}
    assert (await campaign.organiser.post(f"{live.path}/finish", {}))["status"] == "played"
    assert (await campaign.audit())["ok"]
