"""The `Engine` of Fast VSF Party Skirmish: its records, commands and facts, as the shared code needs them."""

from cliffhanger.campaigns.rules.engine import Engine
from cliffhanger.games.vsf_skirmish.rules import battles, carrying, forfeits, parties, recovery, results
from cliffhanger.games.vsf_skirmish.rules.live.steps import LIVE
from cliffhanger.games.vsf_skirmish.rules.records import BOOTY, GAME, Figure
from cliffhanger.games.vsf_skirmish.rules.ruleset import compile_rules
from cliffhanger.games.vsf_skirmish.rules.wording import RULE_NAMES, WORDING

ENGINE = Engine(
    id=GAME,
    ledgers=(BOOTY,),
    revision=2,
    records=(Figure,),
    model=Figure,
    commands=(
        parties.FoundParty,
        parties.UpdateParty,
        parties.AddFigure,
        parties.UpdateFigure,
        carrying.CarryPartyOver,
        battles.PlanBattle,
        battles.UpdateBattle,
        results.RecordResult,
        results.RestateResult,
        forfeits.ForfeitBattle,
        recovery.RollRecovery,
    ),
    facts=(
        parties.FigureJoined,
        parties.FigureChanged,
        carrying.FigureScarred,
        results.FigureFell,
        recovery.RecoveryRolled,
    ),
    compile=compile_rules,
    wording=WORDING,
    rule_names=RULE_NAMES,
    live=LIVE,
)
