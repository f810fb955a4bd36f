"""What the bot can do: one module for each feature."""

from cliffhanger.bot.features import (
    accounts,
    channels,
    confirming,
    injuries,
    membership,
    odds,
    planning,
    recruiting,
    reference,
    spending,
    teams,
    undoing,
)
from cliffhanger.bot.features.reporting import dialogue

FEATURES = [
    module.feature
    for module in (
        channels,
        membership,
        teams,
        accounts,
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
