"""The form of a club's own weapon."""

from collections.abc import Iterator
from itertools import pairwise

from cliffhanger.schemas.common import ProblemFault
from cliffhanger.web.forms import Body
from cliffhanger.web.games.fantastic_worlds.desk.fields import Number, NumberOrBrawn, OneOf, SomeOf, fault_at
from cliffhanger.web.games.fantastic_worlds.desk.own.kind import NAME
from cliffhanger.web.games.fantastic_worlds.desk.own.layout import Group, Row, rows_of
from cliffhanger.web.games.fantastic_worlds.desk.own.listed import ListedKind
from cliffhanger.web.nested import value_at

_TYPES = [(name, name.capitalize()) for name in ("melee", "projectile", "energy", "natural", "unarmed")]
_HANDS = [(1, "One"), (2, "Two"), (0, "None")]
_BANDS = {"close": "Close combat", "short": "Short range", "medium": "Medium range", "long": "Long range"}
_RULES = {
    "ammunition": "Runs out of ammunition",
    "overheats": "Overheats",
    "no-snap-shot": "No snap shot",
    "sustained-shot": "Sustained shot",
    "thrown": "Thrown",
    "knife": "Counts as a knife",
}


class WeaponKind(ListedKind):
    section, noun = "weapons", "weapon"

    def area(self, draft: Body) -> str:
        return "weapons"

    def groups(self, draft: Body) -> list[Group]:
        basics = [
            OneOf("type", "Type", _TYPES, required=True),
            OneOf("hands", "Hands", _HANDS, default=1, required=True),
            Number("cost", "Cost in points", default=1, required=True),
            OneOf("close_stat", "Fights with", [("blade", "BLADE"), ("ray-gun", "RAY GUN")], default="blade"),
        ]
        rules = {rule: rule.replace("-", " ").capitalize() for rule in draft.get("special", ())} | _RULES
        hint = "Type BW+2 for 2 more than the model's BRAWN. Leave a row empty if the weapon cannot attack there."
        return [
            Group("", [Row([NAME]), Row(basics)]),
            Group("Attacks", [_band(name) for name in _BANDS], hint),
            Group("", rows_of(SomeOf("special", "Its own rules", list(rules.items())))),
            self.buyers(),
        ]

    def faults(self, draft: Body) -> Iterator[ProblemFault]:
        if not any(draft.get(name) for name in _BANDS):
            yield fault_at("close/range", "A weapon needs an attack: fill in close combat, or short range.")
        for near, far in pairwise(("short", "medium", "long")):
            nearer, further = value_at(draft, (near, "range")), value_at(draft, (far, "range"))
            if nearer is None and further is not None:
                yield fault_at(f"{near}/range", f"A weapon with a {far} range needs a {near} range too.")
            elif isinstance(nearer, int) and isinstance(further, int) and further <= nearer:
                yield fault_at(f"{far}/range", f"{_BANDS[far]} must reach further than {near} range.")
        yield from super().faults(draft)


def _band(name: str) -> Row:
    fields = [
        NumberOrBrawn(f"{name}/range", "Inches", required=True),
        Number(f"{name}/to_hit", "To hit", -20, 20, required=True),
        NumberOrBrawn(f"{name}/ws", "WS", 50, required=True),
    ]
    return Row(fields, _BANDS[name], part=name)
