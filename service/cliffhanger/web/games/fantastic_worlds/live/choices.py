"""Finds the values to offer for each field of a step's form, so that no id is ever typed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from cliffhanger.schemas.fantastic_worlds.book import Entry
from cliffhanger.schemas.fantastic_worlds.live.board import Arm, Gear
from cliffhanger.schemas.fantastic_worlds.live.games import Choice, LiveModel, LiveTeam
from cliffhanger.web.form_filters import options_of
from cliffhanger.web.forms import Form
from cliffhanger.web.games.fantastic_worlds.live.aiming import MOVES
from cliffhanger.web.games.fantastic_worlds.live.episode import EpisodeInPlay
from cliffhanger.web.pages.live.fields import Options, label_from

_ATTACK_CIRCUMSTANCES = {
    "shoot": {"same-target": "The same target as last turn", "animal": "An animal", "outdoors": "Outdoors"},
    "fight": {"animal": "An animal"},
}
_TURNS_SUSTAINED = range(7)


def needs_help(model: LiveModel) -> bool:
    """Return whether a model is in a trap, or slowed by terrain."""
    return bool(model.trapped or any(model.patches.values()))


def is_airborne(model: LiveModel) -> bool:
    return bool(model.level) if model.craft else model.flying


def _options_by_key(things: Mapping[str, Arm | Gear]) -> Options:
    return [(key, thing.name) for key, thing in things.items()]


def _usable_abilities(abilities: Iterable[Choice], when: str) -> Options:
    return sorted(set(options_of(each for each in abilities if each.when == when)))


@dataclass(frozen=True)
class Choices:
    """Finds the options for the fields of one step's form.

    `subject` is None for a step of the whole game. `entries` are the rules' entries that the step chooses from.
    """

    game: EpisodeInPlay
    kind: str
    subject: LiveModel | LiveTeam | None
    values: Form
    entries: Sequence[Entry]

    def options_for(self, name: str) -> Options | None:
        """Return the options for a field, going by the last word of its name, or None if the game has none to give."""
        key = next(part for part in reversed(name.split(".")) if not part.isdigit())
        if name.startswith(("crossed.", "stats.", "dr_points.", "equipment_used.")):
            return None
        for source in (self._from_board, self._from_sheet, self._from_rules):
            if (options := source(key)) is not None:
                return options
        return None

    def _from_board(self, key: str) -> Options | None:
        game = self.game
        team = game.team_of(self.subject) if isinstance(self.subject, LiveModel) else self.subject
        match key:
            case "team_id" | "order":
                return options_of(game.live.teams)
            case "vehicle_id":
                return options_of(model for model in game.fielded if model.craft)
            case "target_id" if self.kind in ("help-out", "grab-flyer"):
                fits = needs_help if self.kind == "help-out" else is_airborne
                return self._model_options([each for each in game.fielded if fits(each) and each is not self.subject])
            case "terrain_id":
                return options_of(each for each in game.live.terrains if each.patch)
            case "target_id" | "other_ids" | "held_by" | "entangled_by" if isinstance(self.subject, LiveModel):
                return self._model_options(self._targets(self.subject))
            case "model_id" if self.kind == "play-card":
                victims = (each for each in game.fielded if not (each.inanimate or each.role.protected))
                return self._model_options([each for each in victims if "killed" not in each.conditions])
            case "model_id" if team:
                return options_of(model for model in game.fielded if model.team_id == team.id)
            case "model_id" | "model_ids" | "helper_ids" | "id" | "by" | "aboard" | "pilot_id":
                return self._model_options(game.fielded)
            case "equipment_ids" | "equipment_used":
                return _options_by_key(team.equipment) if team else []
        return None

    def _from_sheet(self, key: str) -> Options | None:
        model, weapon_key = self.subject, self.values.text("weapon")
        if not isinstance(model, LiveModel):
            return None
        match key:
            case "weapons":
                return _options_by_key(model.weapons)
            case "second_weapon":
                shooting = (each for each in _options_by_key(model.weapons) if "short" in model.bands[each[0]])
                return [each for each in shooting if each[0] != weapon_key]
            case "band":
                bands = model.bands.get(weapon_key, {})
                return [(name, f"{label_from(name)}, {band.range}″") for name, band in bands.items() if name != "close"]
            case "target_moved":
                return list(MOVES.items())
            case "sustained":
                return [(str(turns), str(turns)) for turns in _TURNS_SUSTAINED if weapon_key in model.sustaining]
            case "circumstances" if self.kind in _ATTACK_CIRCUMSTANCES:
                return [each for each in _ATTACK_CIRCUMSTANCES[self.kind].items() if each[0] in model.circumstances]
            case "target_weapon":
                held = {each for target in self._targets(model) for each in _options_by_key(target.weapons)}
                return sorted(each for each in held if not (self.kind == "use-ability" and each[0] == "fist"))
            case "ability" | "using":
                weapon = model.weapons[weapon_key].weapon if weapon_key in model.weapons else None
                return _usable_abilities((each for each in model.options if each.weapon in (None, weapon)), self.kind)
            case "target_using":
                return _usable_abilities(
                    (each for target in self._targets(model) for each in target.options), "shot-at"
                )
            case "label" if self.kind == "slip-free":
                return [(each.name, each.name) for each in model.restraints]
            case "label" if self.kind in ("hurl", "shed-card"):
                labels = {missile.label for missile in model.missiles}
                labels |= {influence.label for influence in model.influences if self.kind == "shed-card"}
                labels |= {restraint.name for restraint in model.restraints if self.kind == "shed-card"}
                return [(label, label) for label in sorted(labels)]
        return None

    def _from_rules(self, key: str) -> Options | None:
        scenario = self.game.scenario
        match key:
            case "pregen" | "vehicle" | "trap" | "terrains":
                return options_of(entry for entry in self.entries if not entry.retired)
            case "offer":
                offers = (scenario.clues if self.kind == "claim-clue" else scenario.bonuses) if scenario else []
                return [(offer.id, f"{offer.name} ({offer.points})") for offer in offers]
            case "points" if self.kind == "clue":
                return [(points, points) for points in "012345"]
            case "card" | "drawn":
                return self._cards()
            case "deck" | "decks":
                return options_of(self.game.decks)
            case "table":
                return options_of(scenario.tables) if scenario else []
            case "structure":
                return options_of(scenario.structures) if scenario else []
        return None

    def _model_options(self, models: list[LiveModel]) -> Options:
        """Return models as options, adding the team to a name that several have: both sides often have a Soldier."""
        return options_of(models, self.game.live.teams, by="team_id")

    def _targets(self, actor: LiveModel) -> list[LiveModel]:
        """Return the actor's targets, likeliest first: friends for a healer, and otherwise foes who are still up."""
        healing = self.kind == "treat"

        def unlikeliness(model: LiveModel) -> tuple[bool, bool]:
            return (model.team_id == actor.team_id) != healing, "unconscious" in model.conditions

        present = (model for model in self.game.fielded if "killed" not in model.conditions)
        return sorted((model for model in present if healing or model is not actor), key=unlikeliness)

    def _cards(self) -> Options:
        decks = [deck for deck in self.game.decks if self.values.text("deck") in ("", deck.id)]
        drawn = {card: label_from(card) for deck in decks for card in deck.drawn}
        unseen = dict(options_of(card for deck in decks for card in deck.unseen))
        return list({"draw": unseen, "repeat-card": drawn, "play-card": drawn}.get(self.kind, drawn | unseen).items())
