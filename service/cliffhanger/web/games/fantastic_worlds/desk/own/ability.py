"""The form of a club's own ability."""

from typing import ClassVar, get_args

from cliffhanger.schemas.fantastic_worlds.book import BodyLocation, CoreStat, Entry, Stat
from cliffhanger.schemas.fantastic_worlds.labels import stat_label
from cliffhanger.web.forms import Body
from cliffhanger.web.games.fantastic_worlds.desk.fields import Field, Line, Number, OneOf, Paragraph, SomeOf, Tick
from cliffhanger.web.games.fantastic_worlds.desk.own.kind import NAME
from cliffhanger.web.games.fantastic_worlds.desk.own.layout import NEW, Group, Row, choices, rows_of, ticked_row
from cliffhanger.web.games.fantastic_worlds.desk.own.listed import ListedKind
from cliffhanger.web.games.fantastic_worlds.desk.rule_ids import id_for
from cliffhanger.web.games.fantastic_worlds.desk.rule_labels import UPGRADE_TESTS
from cliffhanger.web.nested import ABSENT, value_at, with_value

_SITUATIONAL = ("modifies", "situational")
_MOST_SITUATIONAL = 10
_AREAS = [
    *((name, name.capitalize()) for name in ("combat", "knowledge", "other", "equipment", "weapons")),
    ("alien-feature", "Alien feature"),
    ("virtue-flaw", "Virtue or flaw"),
    ("lucky-flaw", "Lucky's flaw"),
    ("robot-feature", "Robot feature"),
    ("robot-flaw", "Robot flaw"),
    ("size", "Size"),
    ("mount", "Mount"),
]
_TARGETS = [
    *((stat, stat_label(stat)) for stat in get_args(Stat)),
    ("ws", "WS"),
    ("to-hit", "Its attacks"),
    ("to-be-hit", "Attacks on it"),
    ("roll", "Another roll"),
]
_MOMENTS = {
    "activation": "It activates",
    "shoot": "It shoots",
    "fight": "It fights",
    "targeted": "It is attacked",
    "defended": "It has defended",
    "wounded": "It is wounded",
    "friend-wounded": "A friend is wounded",
    "friend-panics": "A friend panics",
    "any": "Just list it",
}


class AbilityKind(ListedKind):
    """In its draft, the situational modifiers are keyed like any other parts, though the entry has them as a list."""

    section, noun = "abilities", "ability"
    blank: ClassVar[Body] = {"area": "other", "reminds": ["any"]}

    def area(self, draft: Body) -> str:
        return str(draft["area"])

    def copy(self, original: Entry | None) -> Body:
        return _keyed(super().copy(original))

    def draft(self, rules: Body, id_: str) -> Body:
        return _keyed(super().draft(rules, id_))

    def save(self, rules: Body, id_: str, draft: Body, original: Entry | None = None) -> Body:
        modifiers = list(value_at(draft, _SITUATIONAL, {}).values())
        return super().save(rules, id_, with_value(draft, _SITUATIONAL, modifiers or ABSENT), original)

    def groups(self, draft: Body) -> list[Group]:
        area = OneOf("area", "Area", _AREAS, required=True, hint="Features, flaws, sizes and mounts need no list.")
        terms = [
            Number("cost", "Cost in points", -20, 20, default=1, required=True),
            OneOf("upgrade_test", "Learnt by testing", UPGRADE_TESTS, default="brains", required=True),
        ]
        highest = Number("max_level", "Highest level", 1, 20, hint="If it is empty, each list keeps its own limit.")
        basics = [*rows_of(NAME, Paragraph("effect", "What it does"), area), Row(terms)]
        reminds = SomeOf("reminds", "Remind the players when", list(_MOMENTS.items()))
        return [
            Group("", [*basics, *rows_of(Tick("levelled", "It has levels"), highest)]),
            Group("What each level adds", self._bonuses(draft), "These go on the sheet, and count in a live game."),
            self._modifiers(draft),
            Group("In a live game", rows_of(reminds), "It can show what the ability does at these moments.", True),
            Group("What it needs", rows_of(self._weapons(draft, "requires/weapons", "One of these")), folded=True),
            self.buyers(),
        ]

    def _weapons(self, draft: Body, name: str, label: str) -> SomeOf:
        return SomeOf(name, label, choices(self.book["weapons"], value_at(draft, name.split("/")) or ()))

    def _bonuses(self, draft: Body) -> list[Row]:
        def bonus(name: str, label: str) -> Number:
            return Number(f"modifies/{name}", label, -20, 20)

        rows = [
            Row([bonus(f"tracks/{stat}", stat_label(stat)) for stat in get_args(CoreStat)], "Stats"),
            Row([bonus(f"dr/{place}", place.capitalize()) for place in get_args(BodyLocation)], "Damage resistance"),
        ]
        weapon = Row([bonus("weapon/ws", "WS"), bonus("weapon/range", "Inches")], "Its weapon")
        return [weapon, *rows] if draft.get("upgrades_weapon") else rows

    def _modifiers(self, draft: Body) -> Group:
        def fields(at: str) -> list[Field]:
            return [
                Line(f"{at}/when", "When", required=True),
                OneOf(f"{at}/target", "Applies to", _TARGETS, required=True),
                Number(f"{at}/add", "Adds", -20, 20, required=True),
            ]

        rows = []
        for key, modifier in value_at(draft, _SITUATIONAL, {}).items():
            at = f"modifies/situational/{key}"
            weapons = [self._weapons(draft, f"{at}/weapons", "With")] if modifier.get("weapons") else []
            rows.append(ticked_row(at, f"When {modifier['when']}", *fields(at), *weapons))
        if len(rows) < _MOST_SITUATIONAL:
            at = f"modifies/situational/{NEW}"
            rows.append(Row(fields(at), "A new modifier", at))
        hint = "A copied one applies when the original's does, however you word it. The players apply a new one."
        return Group("Modifiers that apply only at times", rows, hint, folded=len(rows) == 1)


def _keyed(draft: Body) -> Body:
    keyed: Body = {}
    for modifier in value_at(draft, _SITUATIONAL) or ():
        keyed[id_for(f"{modifier['target']} {modifier['when']}", keyed)] = modifier
    return with_value(draft, _SITUATIONAL, keyed or ABSENT)
