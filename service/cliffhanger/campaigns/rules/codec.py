"""Between journal entries and the commands and facts that they hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Union

from pydantic import Field, TypeAdapter

from cliffhanger.campaigns.rules import episodes, ledgers, settings, storylines, teams
from cliffhanger.campaigns.rules.command import AnyCommand, Engine, Fact

SHARED_COMMANDS: tuple[type[AnyCommand], ...] = (
    settings.CreateCampaign,
    settings.UpdateCampaign,
    settings.ChangeRules,
    settings.RevealSeed,
    storylines.BeginStoryline,
    storylines.UpdateStoryline,
    episodes.DisputeResult,
    ledgers.AdjustLedger,
)
SHARED_FACTS: tuple[type[Fact], ...] = (
    settings.CampaignOpened,
    settings.SettingsChanged,
    settings.RulesChanged,
    settings.SeedRenewed,
    storylines.StorylineOpened,
    storylines.StorylineChanged,
    teams.TeamFounded,
    teams.TeamChanged,
    episodes.EpisodeOpened,
    episodes.EpisodeChanged,
    episodes.ResultReported,
    episodes.ResultAgreed,
    episodes.ResultWithdrawn,
    episodes.EpisodePlayed,
    ledgers.Posted,
)


@dataclass(frozen=True)
class Codec:
    command: TypeAdapter[AnyCommand]
    facts: TypeAdapter[list[Fact]]


@cache
def codec_for(engine: Engine[Any]) -> Codec:
    fact = _by_kind((*SHARED_FACTS, *engine.facts))
    return Codec(TypeAdapter(_by_kind((*SHARED_COMMANDS, *engine.commands))), TypeAdapter(list[fact]))  # type: ignore[valid-type]


def _by_kind(classes: Sequence[type]) -> Any:
    return Annotated[Union[*classes], Field(discriminator="kind")]
