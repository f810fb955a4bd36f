"""Every operation of the API, described once, in a module for each area."""

from cliffhanger.client.operations.campaigns import Campaigns
from cliffhanger.client.operations.clubs import Clubs
from cliffhanger.client.operations.episodes import Episodes
from cliffhanger.client.operations.events import Events
from cliffhanger.client.operations.files import Files
from cliffhanger.client.operations.health import HealthChecks
from cliffhanger.client.operations.injuries import Injuries
from cliffhanger.client.operations.ledgers import Ledgers
from cliffhanger.client.operations.live import LiveEpisodes
from cliffhanger.client.operations.odds import Chances
from cliffhanger.client.operations.rules import Rules
from cliffhanger.client.operations.space_assassin import SpaceAssassin
from cliffhanger.client.operations.spending import Spending
from cliffhanger.client.operations.teams import Teams
from cliffhanger.client.operations.tokens import Tokens
from cliffhanger.client.operations.trust import Trust
from cliffhanger.client.operations.vsf_skirmish import VsfSkirmish
from cliffhanger.client.operations.webhooks import Webhooks


class Operations(
    Campaigns,
    Chances,
    Clubs,
    Episodes,
    Events,
    Files,
    HealthChecks,
    Injuries,
    Ledgers,
    LiveEpisodes,
    Rules,
    SpaceAssassin,
    Spending,
    Teams,
    Tokens,
    Trust,
    VsfSkirmish,
    Webhooks,
):
    pass
