"""The form of a club's own scenario."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from cliffhanger.schemas.common import ProblemFault
from cliffhanger.schemas.fantastic_worlds.scenarios import MAX_CARDS
from cliffhanger.schemas.fantastic_worlds.teams import MAX_MODELS
from cliffhanger.web.forms import Body
from cliffhanger.web.games.fantastic_worlds.desk.fields import Field, Line, Number, OneOf, SomeOf, Tick, fault_at
from cliffhanger.web.games.fantastic_worlds.desk.own.kind import NAME, Kind
from cliffhanger.web.games.fantastic_worlds.desk.own.layout import NEW, Group, Row, choices, rows_of, ticked_row

_MOST_PARTS = 20
_LEDGERS = [("heroic", "Heroic Experience"), ("reputation", "Reputation")]


class ScenarioKind(Kind):
    section, noun = "scenarios", "scenario"
    blank: ClassVar[Body] = {}

    def groups(self, draft: Body) -> list[Group]:
        limits = [
            Number("grade_limit", "Most grades", 1),
            Number("turns", "Turns", 1),
            Number("alarm_turns", "Alarm turns", 1),
        ]
        basics = [
            *rows_of(NAME, Line("victory", "How it is won", 500)),
            Row(limits),
            *rows_of(
                OneOf("next", "The next chapter", choices(self.book["scenarios"], [draft.get("next")])),
                Tick("shop/recruiting", "Teams may recruit before it", default=True),
                Tick("outset/unarmed", "Nobody begins with a weapon"),
            ),
        ]
        terrain = SomeOf("terrains", "In play", choices(self.book["terrains"], draft.get("terrains", ())))
        forces = [ticked_row(f"forces/{id_}", force["team"]["name"]) for id_, force in _parts(draft, "forces")]
        groups = [
            Group("", basics),
            Group("Clues", _offers(draft, "clues", "A new clue", _clue), "Each pays its points in Heroic Experience."),
            Group("Bonuses", _offers(draft, "bonuses", "A new bonus", _bonus), "A team claims these in its result."),
            Group("Terrain", rows_of(terrain), folded=True),
            Group("Ready-made forces", forces, folded=True),
            *(_deck(id_, deck) for id_, deck in _parts(draft, "decks")),
        ]
        return [group for group in groups if group.rows]

    def faults(self, draft: Body) -> Iterator[ProblemFault]:
        for id_, deck in _parts(draft, "decks"):
            cards = _parts(deck, "cards")
            if not 1 <= sum(card.get("count") or 1 for _, card in cards) <= MAX_CARDS:
                yield fault_at(f"decks/{id_}/name", f"{deck['name']}: a deck holds from 1 to {MAX_CARDS} cards.")
            for _, card in cards:
                outcomes = [test.get(name) or {} for test in card.get("tests") or () for name in ("passed", "failed")]
                for clue in {each.get("clue") for each in (card, *outcomes)} - {None, *draft.get("clues", ())}:
                    detail = f"The card {card['name']} gives this clue. Keep the clue, or untick the card too."
                    yield fault_at(f"clues/{clue}", detail)


def _parts(tree: Body, name: str) -> list[tuple[str, Body]]:
    return [(id_, part) for id_, part in (tree.get(name) or {}).items() if part is not None]


def _offers(draft: Body, name: str, new: str, fields: Callable[[str], list[Field]]) -> list[Row]:
    """Return a row for each clue or bonus, and a blank one if there is room for more."""
    rows = [ticked_row(f"{name}/{id_}", part["name"], *fields(f"{name}/{id_}")) for id_, part in _parts(draft, name)]
    return [*rows, Row(fields(f"{name}/{NEW}"), new, f"{name}/{NEW}")][:_MOST_PARTS]


def _times(at: str) -> Number:
    return Number(f"{at}/times", "How many", 1, MAX_MODELS, default=None if at.endswith(NEW) else 1)


def _clue(at: str) -> list[Field]:
    return [
        Line(f"{at}/name", "Name", required=True),
        Number(f"{at}/points", "Points", 0, 5, required=True),
        _times(at),
    ]


def _bonus(at: str) -> list[Field]:
    return [
        Line(f"{at}/name", "Name", required=True),
        OneOf(f"{at}/ledger", "Paid in", _LEDGERS, required=True),
        Number(f"{at}/points", "Points", 1, required=True),
        _times(at),
    ]


def _deck(id_: str, deck: Body) -> Group:
    at = f"decks/{id_}/cards"
    cards = [
        ticked_row(
            f"{at}/{key}",
            card["name"],
            Line(f"{at}/{key}/name", "Name", required=True),
            Number(f"{at}/{key}/count", "How many", 1, MAX_MODELS, default=1),
        )
        for key, card in _parts(deck, "cards")
    ]
    new = [Line(f"{at}/{NEW}/name", "Name", required=True), Line(f"{at}/{NEW}/note", "What happens", 500)]
    rows = [Row([Line(f"decks/{id_}/name", "Name", required=True)]), *cards, Row(new, "A new card", f"{at}/{NEW}")]
    return Group(f"Deck: {deck['name']}", rows, folded=True)
