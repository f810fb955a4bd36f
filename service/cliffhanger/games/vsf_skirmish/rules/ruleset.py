"""The rules in force: the game's data, and a campaign's house rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from pydantic import BaseModel

from cliffhanger.campaigns.rules.command import refuse
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.schemas.vsf_skirmish.book import ClassId, VsfClass, VsfTables, VsfWeapon, WeaponId
from cliffhanger.schemas.vsf_skirmish.campaigns import VsfHouseRules


class _Book(BaseModel):
    classes: list[VsfClass]
    weapons: list[VsfWeapon]
    tables: VsfTables


@dataclass(frozen=True)
class Rules:
    classes: Mapping[ClassId, VsfClass]
    weapons: Mapping[WeaponId, VsfWeapon]
    tables: VsfTables
    house: VsfHouseRules

    def kit(self, class_id: ClassId, chosen: WeaponId | None = None) -> list[WeaponId]:
        """Return the weapons of a figure of this class: its choice, by default the first, and its fixed ones."""
        of_class = self.classes[class_id]
        return [*([chosen] if chosen else of_class.choice[:1]), *of_class.weapons]

    def numbers(self, class_id: ClassId, penalty: int) -> dict[str, int]:
        """Return what a figure of the class must roll at or under on a d10, before anything on the table counts."""
        of_class = self.classes[class_id]
        shoot = (of_class.shoot or self.tables.shooting[0].number) - of_class.shot_die
        printed = of_class.model_dump(include={"spot", "search", "hide", "trip", "skill"}, exclude_none=True)
        return {name: number - penalty for name, number in ({"shoot": shoot} | printed).items()}


GameContext = RuleContext[Rules]


def compile_rules(ruleset: str, setup: str = "{}", house_rules: str = "{}", former_rules: str = "{}") -> Rules:
    """Build a campaign's `Rules` from its stored JSON, or raise `Refusal` if a class or weapon is missing."""
    book = _Book.model_validate_json(ruleset, extra="forbid")
    held = {each.id for each in book.classes} | {each.id for each in book.weapons}
    if missing := {*get_args(ClassId), *get_args(WeaponId)} - held:
        raise refuse("ruleset-incomplete", f"This edition of the game's data lacks '{min(missing)}'.")
    return Rules(
        classes={each.id: each for each in book.classes},
        weapons={each.id: each for each in book.weapons},
        tables=book.tables,
        house=VsfHouseRules.model_validate_json(house_rules),
    )
