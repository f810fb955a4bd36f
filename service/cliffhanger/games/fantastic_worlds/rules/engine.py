"""These rules, as the shared code sees them."""

from cliffhanger.campaigns.rules.command import Engine
from cliffhanger.games.fantastic_worlds.rules import (
    advancement,
    builds,
    equipment,
    grants,
    injuries,
    planning,
    recruiting,
    results,
    sessions,
    spending,
    teams,
)
from cliffhanger.games.fantastic_worlds.rules.pages import GAME
from cliffhanger.games.fantastic_worlds.rules.records import HEROIC, RECORDS, REPUTATION
from cliffhanger.games.fantastic_worlds.rules.review import review
from cliffhanger.games.fantastic_worlds.rules.ruleset import compile_rules

ENGINE = Engine(
    id=GAME,
    ledgers=(HEROIC, REPUTATION),
    revision=1,
    records=RECORDS,
    commands=(
        teams.FoundTeam,
        teams.UpdateTeam,
        teams.UpdateModel,
        planning.PlanEpisode,
        planning.UpdateEpisode,
        results.RecordResult,
        results.ConfirmResult,
        results.RestateResult,
        injuries.RollInjury,
        injuries.AcceptRoll,
        sessions.OpenSession,
        sessions.CloseSession,
        advancement.Upgrade,
        advancement.Jump,
        recruiting.Recruit,
        equipment.Purchase,
        equipment.RemoveItem,
        grants.GrantModel,
        grants.GrantItem,
        grants.GrantAbility,
        grants.GrantInjury,
    ),
    facts=(
        teams.TeamAligned,
        teams.RosterCut,
        teams.LeaderNamed,
        teams.ModelChanged,
        builds.ModelJoined,
        planning.TermsSet,
        results.TeamPlayed,
        results.ModelKilled,
        injuries.InjuryOpened,
        injuries.InjuryRolled,
        injuries.RollAccepted,
        injuries.ModelSidelined,
        sessions.SessionSet,
        spending.Tested,
        advancement.TraitsGained,
        advancement.ModelJumped,
        equipment.ItemGained,
        equipment.ItemGone,
    ),
    compile=compile_rules,
    review=review,
    audited_warnings={
        "vouched": "warning",
        "assumed-limit": "warning",
        "assumed-option": "warning",
        "late-entry": "note",
    },
)
