"""Playing a live game from its page, with no script."""

import html
import re

import pytest

from tests.support.fantastic_worlds import commander, ids, model
from tests.support.live import Live
from tests.web.forms import become, submit, visit

COURTYARD = "malice-in-the-palace-2"
# The pages reach the database only through the API, whose own tests cover both.
ON_SQLITE_ONLY = pytest.mark.parametrize("backend", ["sqlite"], indirect=True)


class Table:
    """Vera, who has a pistol, against an overlord and a soldier. Vera's player is at the page."""

    @classmethod
    async def laid(cls, http, campaign, **plan):
        self = cls()
        self.http, self.player = http, await campaign.club.member()
        self.heroes = await campaign.team(commander("pistol-energy", name="Vera <b>"), player_id=self.player.id)
        self.villains = await campaign.team(model("overlord"), model("soldier"), name="Claw", alignment="villainous")
        (self.vera,), (self.overlord, self.soldier) = ids(self.heroes), ids(self.villains)
        self.live = await Live.begin(campaign, self.heroes, self.villains, **plan)
        self.path = f"/{self.live.path}"
        become(http, self.player)
        return self

    async def page(self, rest=""):
        return await visit(self.http, self.path + rest)

    async def tap(self, page, marked, to="steps"):
        """Presses the first button that holds a step and whose markup has `marked` in it."""
        button = next(each for each in re.findall(r"<button form=.*?</button>", page.text, re.S) if marked in each)
        step = html.unescape(re.search("value='(.*?)'", button)[1])
        return await submit(self.http, page, f"{self.path}/{to}", {"step": step})

    async def send(self, kind, query, changes):
        return await submit(self.http, await self.page(f"/steps/{kind}?{query}"), f"{self.path}/steps/{kind}", changes)

    async def sheet(self, id_):
        game = await self.live.read()
        return next(each for each in game["models"] + game["teams"] if each["id"] == id_)
