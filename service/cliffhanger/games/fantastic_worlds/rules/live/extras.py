"""Models that are on no roster and that the game brings on: creatures, hordes (p. 26) and inanimate things."""

from cliffhanger.core.faults import Fault, Refusal
from cliffhanger.core.words import counted, listed, suffixed
from cliffhanger.games.fantastic_worlds.rules.builds import check_build, joined_fact
from cliffhanger.games.fantastic_worlds.rules.live.fielding import figure_of, place
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import on_the_table, team_named
from cliffhanger.games.fantastic_worlds.rules.live.wounds import HORDES_PAGE
from cliffhanger.schemas.fantastic_worlds.builds import CharacterIn
from cliffhanger.schemas.fantastic_worlds.live.board import Figure, Tabletop
from cliffhanger.schemas.fantastic_worlds.live.encounters import BringOn, SetHorde


def next_id(board: Tabletop) -> str:
    """Return an id for a model or item that exists only in this game: "x1", "x2" and so on."""
    taken = [*board.models, *(id_ for party in board.teams.values() for id_ in party.equipment)]
    return f"x{sum(not id_.isdigit() for id_ in taken) + 1}"


def bring(play: TabletopPlay, figure: Figure, count: int = 1) -> list[Fighter]:
    """Put `count` copies of a figure on the table, and return them. They are numbered unless there is only one."""
    before = sum(each.brought_as == figure.name for each in play.board.models.values())
    brought = []
    for number in range(before + 1, before + count + 1):
        name = figure.name if before + count == 1 else suffixed(figure.name, f" {number}")
        copy = figure.model_copy(deep=True, update={"name": name, "brought_as": figure.name, "fielded": True})
        brought.append(place(play, next_id(play.board), copy))
    return brought


def creature(play: TabletopPlay, build: CharacterIn, team: str | None, *, horde: bool) -> Figure:
    """Return the figure for a creature's build. It brings no Hero Points, and only Grade 1 can be a horde."""
    figure = figure_of(joined_fact(play.rules, build).model(play.rules), team)
    figure.hero_points, figure.horde = 0, horde and figure.grade == 1
    return figure


def inanimate_figure(name: str, *, dr: int, wounds: int, dodge: int = 0, grade: int = 0) -> Figure:
    """Return the figure for a vehicle or structure. Its wounds are the boxes of a torso, which every hit lands on."""
    return Figure(
        name=name,
        team_id=None,
        position=0,
        grade=grade,
        sentient=False,
        inanimate=True,
        tracks={"brawn": [0] * wounds, "dodge": [dodge]},
        dr={"torso": dr},
        hit_locations={"torso": (1, 10)},
    )


def bring_on(play: TabletopPlay, step: BringOn) -> str:
    """Check the build of a model that is on no roster, and put copies of it on the table."""
    remarks = check_build(play.rules, step.model, "/model", limited=False)
    if faults := [remark for remark in remarks if isinstance(remark, Fault)]:
        raise Refusal(*faults)
    owner = f" for {team_named(play, step.team_id).name}" if step.team_id else ""
    figure = creature(play, step.model, step.team_id, horde=step.horde)
    if step.horde:
        _require_grade_one(play, figure, "/horde")
    bring(play, figure, step.count)
    return f"{figure.name} came on{owner}: {counted(step.count, 'model')}{', as a horde' if step.horde else ''}."


def set_horde(play: TabletopPlay, step: SetHorde) -> str:
    """Put Grade 1 models into the horde, or take them out."""
    figures = [on_the_table(play, id_, f"/model_ids/{index}").figure for index, id_ in enumerate(step.model_ids)]
    for index, figure in enumerate(figures):
        _require_grade_one(play, figure, f"/model_ids/{index}")
        figure.horde = step.horde
    return f"{'In' if step.horde else 'Out of'} the horde: {listed(figure.name for figure in figures)}."


def _require_grade_one(play: TabletopPlay, figure: Figure, pointer: str) -> None:
    if figure.grade != 1 or figure.inanimate:
        detail = f"A horde is made of Grade 1 characters, and {figure.name} is not one."
        raise play.refusal("not-grade-one", detail, HORDES_PAGE, pointer)
