"""Two models with round numbers, for testing one rule of combat at a time."""

from dataclasses import replace

from cliffhanger.schemas.fantastic_worlds.live.board import Gear
from tests.support.live import Sandbox

BODY = ("head", "torso", "arms", "legs")
HEAD, TORSO, ARMS, LEGS = 1, 2, 5, 8
HIT = {"attack": [10], "defence": [1], "location": [ARMS], "save": [1], "guts": [10]}
MISS = {"attack": [3], "defence": [10]}


def sheet(name, *abilities, dr=4, grade=2, robot=False, **stats):
    """Every stat is 3 and GUTS 6, over four boxes, unless it is given as a number or as a track."""
    values = dict.fromkeys(("brains", "brawn", "ray_gun", "blade", "dodge", "speed"), 3) | {"guts": 6} | stats
    tracks = {
        stat.replace("_", "-"): [value] * 4 if isinstance(value, int) else value for stat, value in values.items()
    }
    armor = dict.fromkeys(BODY, dr) if isinstance(dr, int) else dr
    return {
        "name": name,
        "sheet": {"grade": grade, "robot": robot, "tracks": tracks, "dr": armor},
        "abilities": [{"id": each} if isinstance(each, str) else each for each in abilities],
    }


def ann(*abilities, **stats):
    return sheet("Ann", *abilities, **stats)


def bob(*abilities, **stats):
    return sheet("Bob", *abilities, **stats)


class Duel(Sandbox):
    """Ann acts on Bob. Each side has 5 Hero Points for each model."""

    def __init__(self, first=None, second=None, *, friends=(), **options):
        super().__init__([first or ann()], [second or bob(), *friends], **options)
        self.pair = {"model_id": self.id("Ann"), "target_id": self.id("Bob")}

    def shoot(self, weapon="pistol-projectile", dice=MISS, **fields):
        return Told(self.step("shoot", **self.pair, weapon=weapon, dice=dice, **fields))

    def fight(self, weapon="fist", dice=MISS, **fields):
        return Told(self.step("fight", **self.pair, weapon=weapon, dice=dice, **fields))

    def do(self, name, kind, **fields):
        return Told(self.step(kind, model_id=self.id(name), **fields))

    def set(self, name, *conditions, **fields):
        self.do(name, "set-model", conditions=dict.fromkeys(conditions, True), **fields)
        return self

    def equip(self, item):
        """Gives it to Ann's team, and returns its id."""
        board = self.board
        board.teams[self.teams[0]].equipment["99"] = Gear(item=item, name=item)
        self.game = replace(self.game, board=board.model_dump_json(exclude_defaults=True))
        return "99"

    def boost(self, name, roll, **fields):
        return {"model_id": self.id(name), "roll": roll, **fields}

    def crossed(self, name="Bob"):
        return self[name].figure.crossed

    def points(self, name):
        return self[name].party.hero_points


class Told:
    def __init__(self, happenings):
        self.happenings, self.codes = happenings, [each.code for each in happenings]

    def __getitem__(self, code):
        return self.happenings[self.codes.index(code)]

    def bonus(self, code="attack"):
        """All that was added to the die."""
        return sum(term.value for term in self[code].terms)
