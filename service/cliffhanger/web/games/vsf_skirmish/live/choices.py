"""Finds the values to offer for each field of a step's form, so that no id or range is ever typed."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from cliffhanger.schemas.vsf_skirmish.board import VsfLiveFigure
from cliffhanger.schemas.vsf_skirmish.book import VsfTables, VsfWeapon
from cliffhanger.web.form_filters import options_of
from cliffhanger.web.games.vsf_skirmish.live.battle import BattleInPlay
from cliffhanger.web.pages.live.fields import Options, label_from

_MAX_NUMBER_TO_TAP = 5


@dataclass(frozen=True)
class Choices:
    """Finds the options for the fields of one step's form."""

    game: BattleInPlay
    kind: str
    figure: VsfLiveFigure | None
    """The figure that acts. None for a step of the whole battle."""
    weapon: VsfWeapon | None
    """The weapon being shot, if any."""
    weapons: dict[str, VsfWeapon]
    tables: VsfTables

    def options_for(self, name: str) -> Options | None:
        """Return the options for a field, or None if the battle has none to give."""
        key = name.partition(".")[0]
        match key, self.kind:
            case "party_id", _:
                return options_of(self.game.live.parties)
            case "range", "shoot" if self.weapon:
                return self._range_bands(self.weapon)
            case ("booty", "check" | "trip") | ("jungle_patches" | "allies" | "target_allies", _):
                return [(str(number), str(number)) for number in range(_MAX_NUMBER_TO_TAP + 1)]
        return self._for_figure(self.figure, key) if self.figure else None

    def melee_weapons(self, figure: VsfLiveFigure) -> list[str]:
        return [each for each in figure.weapons if self.weapons[each].melee] or ["unarmed"]

    def _for_figure(self, figure: VsfLiveFigure, key: str) -> Options | None:
        match key, self.kind:
            case "target_id", "check":
                return self._figure_options(each for each in self._others() if each.hidden)
            case "target_id", "heal":
                return self._figure_options(each for each in self.game.standing if each.light_wounds)
            case "target_id" | "group_ids", _:
                return self._figure_options(self._foes_of(figure) or self._others())
            case "flunky_id" | "guards_id", _:
                mates = (each for each in self._others() if each.party_id == figure.party_id)
                return self._figure_options(each for each in mates if (each.class_ == "flunky") == (key == "flunky_id"))
            case "weapon", "melee":
                return [(id_, self.weapons[id_].name) for id_ in self.melee_weapons(figure)]
            case "check", _:
                numbers = figure.numbers.items()
                return [
                    (each, f"{label_from(each)} {number}") for each, number in numbers if each not in ("shoot", "trip")
                ]
        return None

    def _others(self) -> list[VsfLiveFigure]:
        """Return the standing figures other than the one that acts."""
        return [each for each in self.game.standing if each is not self.figure]

    def _foes_of(self, figure: VsfLiveFigure) -> list[VsfLiveFigure]:
        """Return the standing figures outside this one's party. Creatures have none, and may turn on one another."""
        return [each for each in self._others() if not each.party_id or each.party_id != figure.party_id]

    def _figure_options(self, figures: Iterable[VsfLiveFigure]) -> Options:
        """Return figures as options, adding the party to a name that several have: both sides often have a Flunky 4."""
        return options_of(figures, self.game.live.parties, by="party_id")

    def _range_bands(self, weapon: VsfWeapon) -> Options | None:
        """Return each stretch within which the exact range changes nothing. Where reach is rolled, each inch counts."""
        if not (reach := weapon.max_range):
            return None
        ends = {band.up_to for band in (self.tables.throwing if weapon.thrown else self.tables.shooting)}
        ends |= {reach, self.tables.pick_target_within}
        if weapon.range_dice:
            ends.update(range(weapon.range_dice, reach))
        if any(each.big_game for each in self._others()):
            ends.add(self.tables.big_game_damage_from - 1)
        stretches = pairwise([-1, *sorted(end for end in ends if end <= reach)])
        return [(str(end), f"{last + 1}\u2013{end}" if last + 1 < end else str(end)) for last, end in stretches]
