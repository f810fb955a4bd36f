"""What the game offers for a field of a step, going by the field's name, so that no id is ever typed."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from cliffhanger.web.forms import Form
from cliffhanger.web.games.fantastic_worlds.live.game import Game
from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.live.fields import Options, worded

_SCENARIO_PARTS = {"deck": "decks", "decks": "decks", "table": "tables", "structure": "structures"}
_ATTACK_CIRCUMSTANCES = {
    "shoot": {"same-target": "The same target as last turn", "animal": "An animal", "outdoors": "Outdoors"},
    "fight": {"animal": "An animal"},
}
_TURNS_SUSTAINED = range(7)


def _named(things: Iterable[Json] | Mapping[str, Json]) -> Options:
    if isinstance(things, Mapping):
        return [(id_, thing["name"]) for id_, thing in things.items()]
    return [(thing["id"], thing["name"]) for thing in things]


def _usable(options: Iterable[Json], when: str) -> Options:
    return sorted(set(_named(each for each in options if each["when"] == when)))


@dataclass(frozen=True)
class Choices:
    """`subject` is empty for a step of the whole game. `entries` are those of the rules that the step chooses from."""

    game: Game
    kind: str
    subject: Json
    values: Form
    entries: list[Json]

    def __call__(self, name: str) -> Options | None:
        key = next(part for part in reversed(name.split(".")) if not part.isdigit())
        if name.startswith(("crossed.", "stats.", "dr_points.", "equipment_used.")):
            return None
        for source in (self._on_the_table, self._on_the_sheet, self._in_the_rules):
            if (options := source(key)) is not None:
                return options
        return None

    def _on_the_table(self, key: str) -> Options | None:
        game = self.game
        match key:
            case "team_id" | "order":
                return _named(game.teams)
            case "vehicle_id":
                return _named(model for model in game.fielded if model["craft"])
            case "target_id" | "held_by" | "entangled_by":
                return self._told_apart(self._targets())
            case "model_id" if team_id := self._team.get("id"):
                return _named(model for model in game.fielded if model["team_id"] == team_id)
            case "model_id" | "model_ids" | "id" | "by" | "aboard" | "pilot_id":
                return self._told_apart(game.fielded)
            case "equipment_ids" | "equipment_used":
                return _named(self._team.get("equipment", {}))
        return None

    def _on_the_sheet(self, key: str) -> Options | None:
        model = self.subject
        if "weapons" not in model:
            return None
        match key:
            case "weapons":
                return _named(model["weapons"])
            case "second_weapon":
                shooting = (each for each in _named(model["weapons"]) if "short" in model["bands"][each[0]])
                return [each for each in shooting if each[0] != self.values.text("weapon")]
            case "band":
                bands = model["bands"].get(self.values.text("weapon"), {})
                return [(name, f"{worded(name)}, {band['range']}″") for name, band in bands.items() if name != "close"]
            case "sustained":
                sustains = self.values.text("weapon") in model["sustaining"]
                return [(str(turns), str(turns)) for turns in _TURNS_SUSTAINED if sustains]
            case "circumstances" if self.kind in _ATTACK_CIRCUMSTANCES:
                return [each for each in _ATTACK_CIRCUMSTANCES[self.kind].items() if each[0] in model["circumstances"]]
            case "target_weapon":
                return sorted({each for target in self._targets() for each in _named(target["weapons"])})
            case "ability" | "using":
                weapon = model["weapons"].get(self.values.text("weapon"), {}).get("weapon")
                return _usable((each for each in model["options"] if each["weapon"] in (None, weapon)), self.kind)
            case "target_using":
                return _usable((each for target in self._targets() for each in target["options"]), "shot-at")
            case "label" if self.kind in ("hurl", "shed-card"):
                held_things = model["missiles"] + (model["influences"] if self.kind == "shed-card" else [])
                return sorted({(each["label"], each["label"]) for each in held_things})
        return None

    def _in_the_rules(self, key: str) -> Options | None:
        scenario = self.game.scenario
        match key:
            case "pregen" | "vehicle":
                return _named(entry for entry in self.entries if not entry["retired"])
            case "offer":
                offers = scenario.get("clues" if self.kind == "claim-clue" else "bonuses", [])
                return [(each["id"], f"{each['name']} ({each['points']})") for each in offers]
            case "points" if self.kind == "clue":
                return [(points, points) for points in "012345"]
            case "card" | "drawn":
                return self._cards()
        return _named(scenario.get(_SCENARIO_PARTS[key], [])) if key in _SCENARIO_PARTS else None

    @property
    def _team(self) -> Json:
        return self.subject if "equipment" in self.subject else self.game.teams.get(self.subject.get("team_id", ""), {})

    def _told_apart(self, models: list[Json]) -> Options:
        """Both sides often have a Soldier."""
        names, teams = Counter(model["name"] for model in models), self.game.teams

        def label(model: Json) -> str:
            shared = names[model["name"]] > 1 and model["team_id"]
            return f"{model['name']} ({teams[model['team_id']]['name']})" if shared else str(model["name"])

        return [(model["id"], label(model)) for model in models]

    def _targets(self) -> list[Json]:
        """The likeliest first: friends for a healer, and otherwise foes who are still up."""
        healing = self.kind == "treat"

        def unlikeliness(model: Json) -> tuple[bool, bool]:
            return (model["team_id"] == self.subject["team_id"]) != healing, "unconscious" in model["conditions"]

        present = (model for model in self.game.fielded if "killed" not in model["conditions"])
        return sorted((model for model in present if healing or model is not self.subject), key=unlikeliness)

    def _cards(self) -> Options:
        decks = [deck for deck in self.game.scenario.get("decks", []) if self.values.text("deck") in ("", deck["id"])]
        drawn = {card: worded(card) for deck in decks for card in deck["drawn"]}
        unseen = dict(_named(card for deck in decks for card in deck["unseen"]))
        return list({"draw": unseen, "repeat-card": drawn}.get(self.kind, drawn | unseen).items())
