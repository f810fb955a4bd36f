"""A club with one of everything, and for each route a request that would succeed in it."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import Integer, select

from cliffhanger.app import create_app
from cliffhanger.settings import Settings
from cliffhanger.store.models import declared_schema
from tests.support.driver import Club, User
from tests.support.fantastic_worlds import Campaign, commander, down, ids, model, part

OWNER_ON_DISCORD = "1001"
# A name under .invalid is never looked up, so nothing is ever sent.
WEBHOOK = {"url": "https://hooks.invalid/news", "kind": "standard"}


@dataclass(frozen=True)
class Route:
    name: str
    method: str
    template: str
    operation: dict

    @property
    def query(self):
        return {each["name"]: each["schema"] for each in self.operation.get("parameters", ()) if each["in"] == "query"}

    @property
    def in_path(self):
        return re.findall(r"{(\w+)}", self.template)

    @property
    def takes_a_file(self):
        """Such a route has its own size limit, and its own tests of what the file may hold."""
        return "x-max-body-bytes" in self.operation

    @property
    def is_campaign_write(self):
        return "preview" in self.query


@cache
def openapi():
    return create_app(Settings(database_url="postgresql://never-connected")).openapi()


ROUTES = {
    operation["operationId"]: Route(operation["operationId"], method.upper(), template, operation)
    for template, methods in openapi()["paths"].items()
    for method, operation in methods.items()
}
CAMPAIGN_WRITES = [name for name, route in ROUTES.items() if route.is_campaign_write]
BEGINNINGS = ("create_campaign", "import_campaign")
CORRECTIONS = ("reverse_entry", "amend_result")


@dataclass(frozen=True)
class Scene:
    """`owner` holds every team. `things` fill the paths, and `special` overrides them for one route."""

    campaign: Campaign
    owner: User
    things: dict[str, Any]
    special: dict[str, dict[str, str]]
    bodies: dict[str, dict]

    @classmethod
    async def set_up(cls, club: Club) -> "Scene":
        campaign, organiser = await Campaign.begin(club), club.organiser
        owner = await club.member("Owner", discord_id=OWNER_ON_DISCORD)
        team = await campaign.seasoned_team(commander(), model("first-officer"), player_id=owner.id)
        unplayed, hurt, reported = [await campaign.team(player_id=owner.id) for _ in range(3)]
        played = await campaign.play(part(hurt, down(ids(hurt)[0], "head", "legs")))
        unrolled, rolled = (await campaign.reread(hurt))["pending_injuries"]
        roll = await organiser.post(f"injuries/{rolled['id']}/roll", {"die": 2})
        planned, pending = await campaign.episode(team), await campaign.episode(reported)
        await organiser.post(f"episodes/{planned['id']}/live/steps", {"kind": "begin"})
        await organiser.put(f"{campaign.path}/rules", {"house_rules": {"confirm_results": True}})
        await organiser.put(f"episodes/{pending['id']}/result", {"teams": [part(reported)]})
        await organiser.put(f"{campaign.path}/rules", {"house_rules": {}})
        invite = await organiser.post(f"clubs/{club.id}/invites")
        tokens = [(await organiser.post(f"members/{owner.id}/tokens"))["id"] for _ in range(3)]
        await organiser.put(f"clubs/{club.id}/channels/55", {"campaign_id": campaign.id})
        webhook = await organiser.post(f"{campaign.path}/webhooks", WEBHOOK)
        # Or its attempts would add rows while a test compares them.
        await organiser.patch(f"webhooks/{webhook['id']}", {"status": "paused"})
        things = {
            "webhook_id": webhook["id"],
            "club_id": club.id,
            "member_id": owner.id,
            "invite_id": invite["id"],
            "token_id": tokens[0],
            "game_id": "fantastic-worlds",
            "campaign_id": campaign.id,
            "storyline_id": (await organiser.post(f"{campaign.path}/storylines", {"name": "Moons"}))["id"],
            "team_id": team["id"],
            "character_id": ids(team)[1],
            "episode_id": planned["id"],
            "injury_id": unrolled["id"],
            "equipment_id": (await organiser.post(f"teams/{team['id']}/purchases", {"item": "meliroot"}))["id"],
            "seq": 1,
            "channel_id": "55",
        }
        special = {
            "revoke_token": {"token_id": tokens[1]},
            "replace_token": {"token_id": tokens[2]},
            "update_team": {"team_id": unplayed["id"]},
            "open_upgrade_session": {"team_id": unplayed["id"]},
            "confirm_result": {"episode_id": pending["id"]},
            "dispute_result": {"episode_id": pending["id"]},
            "accept_injury": {"injury_id": rolled["id"]},
            "get_statement": {"episode_id": played["id"]},
            "amend_result": {"episode_id": played["id"]},
            "reverse_entry": {"seq": roll["seq"]},
            "get_book_archetype": {"id": "soldier"},
            "get_book_ability": {"id": "pilot"},
            "get_book_weapon": {"id": "pistol-energy"},
            "get_book_item": {"id": "rope"},
            "get_book_pregen": {"id": "queen-fortuna"},
            "get_book_table": {"id": "prices"},
            "get_book_scenario": {"id": "malice-in-the-palace-1"},
            "get_book_vehicle": {"id": "grade-1-flyer"},
        }
        last_season = await Campaign.begin(club)
        bodies = _bodies(things, team, unplayed, invite["code"]) | {
            "amend_result": {"reason": "Misheard", "result": {"teams": [part(hurt, victory=True)]}},
            "import_campaign": await organiser.get(f"{last_season.path}/export"),
            "sign_in": {"code": (await owner.post(f"members/{owner.id}/sign-in-links"))["code"]},
            "carry_over_team": {"team_id": (await last_season.team())["id"]},
        }
        return cls(campaign, owner, things, special, bodies)

    @property
    def organiser(self) -> User:
        return self.campaign.organiser

    def url(self, name, **instead):
        return ROUTES[name].template.format(**self.things | self.special.get(name, {}) | instead)

    def query(self, name):
        """The parameters that a route requires."""
        if name.startswith("stream_"):
            return {"follow": False}  # Or the reply would never end.
        character = self.things["character_id"]
        return (
            {"attacker_id": character, "defender_id": character, "weapon": "fist"} if name == "get_attack_odds" else {}
        )

    async def send(self, user, name, body=None, *, headers=None, **params):
        """The route's usual request, unless `body` replaces its body. `user` is None for no token."""
        body = self.bodies.get(name) if body is None else body
        return await self.organiser.http.request(
            ROUTES[name].method,
            self.url(name),
            **{"content" if isinstance(body, bytes) else "json": body},
            headers=headers_of(user) | (headers or {}),
            params=self.query(name) | params,
        )


def headers_of(user):
    if user is None:
        return {}
    acting = {"X-On-Behalf-Of": f"discord:{user.on_behalf_of}"} if user.on_behalf_of else {}
    return {"Authorization": f"Bearer {user.token}"} | acting


def _bodies(things, team, unplayed, code):
    """Nested parts are filled in, since bad input is tried in every field of every object here."""
    team_rule = {"method": "total-grades", "total": 7}
    result = part(team, victory=True, clues=[{"points": 2}], equipment_used=[things["equipment_id"]])
    result["characters"][0] = down(ids(team)[0], "torso")
    return {
        "create_club": {"name": "Fridays"},
        "update_club": {"name": "Fridays"},
        "create_member": {"name": "Ada"},
        "update_member": {"name": "Ada"},
        "update_invite": {"name": "Open evening"},
        "join_club": {"code": code, "name": "Ada"},
        "update_token": {"name": "Phone"},
        "create_campaign": {"name": "Mars", "game": "fantastic-worlds", "team_rule": team_rule, "house_rules": {}},
        "update_campaign": {"name": "Mars", "team_rule": team_rule},
        "replace_house_rules": {"house_rules": {"upgrade_every": 3}},
        "create_storyline": {"name": "Comets"},
        "update_storyline": {"name": "Comets"},
        "create_team": {"name": "Raiders", "alignment": "villainous", "characters": [commander("pilot")]},
        "update_team": {"name": "Raiders", "characters": [commander("pilot", id=ids(unplayed)[0])]},
        "grant_to_team": {"reason": "Lessons", "character_id": ids(team)[0], "ability": {"id": "pilot"}},
        "appraise_builds": {"characters": [commander("pilot")], "offers_for": 0},
        "update_character": {"name": "Vera"},
        "create_episode": {"title": "The Pit", "team_ids": [team["id"]], "on_sale": ["rope"]},
        "update_episode": {"title": "The Pit", "team_ids": [team["id"]]},
        "record_result": {"teams": [result]},
        "take_live_step": {"kind": "wound", "model_id": ids(team)[0], "location": "arms"},
        "compute_live_odds": {"kind": "fight", "model_id": ids(team)[0], "target_id": ids(team)[1], "weapon": "fist"},
        "attempt_upgrade": {"ability": "pilot"},
        "attempt_jump": {"archetype": "star-commander"},
        "attempt_recruit": {"character": model("soldier", "quick")},
        "purchase_item": {"item": "medkit"},
        "update_equipment": {"status": "used"},
        "link_channel": {"campaign_id": things["campaign_id"]},
        "save_draft": {"teams": [{"team_id": team["id"], "characters": []}]},
        "compute_odds": {
            "kind": "close",
            "skill": 3,
            "opposing": 3,
            "ws": 4,
            "dr": dict.fromkeys(("head", "torso", "arms", "legs"), 4),
        },
        "create_webhook": WEBHOOK,
        "update_webhook": {"name": "Club site"},
        "redeliver_entry": {"seq": 1},
        "reverse_entry": {"reason": "A slip"},
        "import_roster": b"team,alignment,name,archetype\nRaiders,villainous,Grunt,soldier\n",
        "adjust_ledger": {"ledger": "heroic", "points": 3, "reason": "Painted"},
    }


async def stored(app, campaign):
    """Every row that the campaign and its club have in the database, by table."""
    own, rows = (campaign.id, campaign.club.id), {}
    async with app.state.database.snapshot() as connection:
        for table in declared_schema().sorted_tables:
            texts = {column.name for column in table.c if not isinstance(column.type, Integer)}
            if column := next((name for name in ("club_id", "campaign_id", "scope", "id") if name in texts), None):
                found = await connection.execute(select(table).where(table.c[column].in_(own)))
                rows[table.name] = sorted(map(repr, found))
    return rows
