"""What the bot can do: one module for each feature."""

from cliffhanger.bot.features import accounts, channels, membership, teams, undoing
from cliffhanger.bot.features.fantastic_worlds import (
    audits,
    confirming,
    injuries,
    odds,
    planning,
    recruiting,
    reference,
    spending,
)
from cliffhanger.bot.features.fantastic_worlds.reporting import dialogue

FEATURES = [
    module.feature
    for module in (
        channels,
        membership,
        teams,
        accounts,
        audits,
        odds,
        reference,
        planning,
        dialogue,
        confirming,
        injuries,
        spending,
        recruiting,
        undoing,
    )
]
