"""What follows from using an ability, by the `effect` that its data names (pp. 28, 67-78)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from cliffhanger.games.fantastic_worlds.rules.live import fielding, lasting, rolls, turns
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.schemas.fantastic_worlds.book import Ability
from cliffhanger.schemas.fantastic_worlds.effects import Power
from cliffhanger.schemas.fantastic_worlds.labels import inches_label

_LEAP_PER_BRAWN = 3


@dataclass(frozen=True)
class Usage:
    """One use of an ability. `weapon` is a key of the first target's weapons."""

    play: TabletopPlay
    user: Fighter
    ability: Ability
    targets: Sequence[Fighter] = ()
    weapon: str | None = None

    @property
    def power(self) -> Power:
        return self.ability.modifies.power or Power()

    @property
    def target(self) -> Fighter:
        return self.targets[0]

    @property
    def turn(self) -> int:
        return self.play.board.turn

    def tell(self, text: str, subject: Fighter | None = None) -> None:
        self.play.tell("ability", text, self.ability.page, (subject or self.user).id)


def _nothing(usage: Usage) -> None:
    """Leave the game as it is."""


@dataclass(frozen=True)
class Effect:
    """What an ability does when it works and when it fails.

    `fields` are those of `use-ability` that it reads. `cautions` yields each reason why the book forbids this use.
    """

    worked: Callable[[Usage], None] = _nothing
    failed: Callable[[Usage], None] = _nothing
    cautions: Callable[[Usage], Iterator[str]] = lambda usage: iter(())
    fields: tuple[str, ...] = ()
    needs_target: bool = False


def _swap_places(usage: Usage) -> None:
    pair = usage.user, usage.target
    scores = [turns.activation_score(each) for each in pair]
    for fighter, score in zip(pair, reversed(scores), strict=True):
        fighter.add_mark("place", f"Acts at DODGE {score}", usage.ability, until_turn=usage.turn, score=score)
    usage.tell(f"{usage.user.name} and {usage.target.name} change places in this turn's order.")


def _cannot_swap(usage: Usage) -> Iterator[str]:
    if (use := usage.ability.modifies.use) and use.roll == "own":  # An enemy would resist.
        yield from _is_no_friend(usage)
    yield from (f"{each.name} has acted in this turn." for each in (usage.user, usage.target) if each.figure.activated)


def _act_last(usage: Usage) -> None:
    user = usage.user
    if not user.figure.actions and any(each.id != user.id for each in turns.to_act(user.rules, user.board)):
        user.figure.activated = False
        user.add_mark("place", "Acts last", usage.ability, until_turn=usage.turn, score=turns.LAST)
        usage.tell(f"{user.name} forgets what it was doing, and acts last in this turn.")


def _use_limbs(usage: Usage) -> None:
    usage.user.add_mark("willing", "Uses its ruined limbs", usage.ability, until_turn=usage.turn)
    usage.tell(f"{usage.user.name} uses the last box of its ruined limbs for this turn.")


def _hide(usage: Usage) -> None:
    usage.user.set_condition("hidden")
    usage.tell(f"{usage.user.name} is hidden, and stays so while it moves at half speed or less.")


def _is_mounted(usage: Usage) -> Iterator[str]:
    if usage.user.riding:
        yield f"{usage.user.name} is mounted."


def _inspire(usage: Usage) -> None:
    lasting.inspire(usage.target, usage.ability, usage.user)
    usage.tell(f"{usage.target.name} has an extra Hero Point for its next activation.", usage.target)


def _is_no_friend(usage: Usage) -> Iterator[str]:
    if usage.target.id not in (each.id for each in usage.user.friends):
        yield f"{usage.target.name} is not a team-mate of {usage.user.name}."


def _mend_breather(usage: Usage) -> None:
    usage.user.drop_marks("leaking")
    usage.tell(f"The breather of {usage.user.name} is sound.")


def _gloat(usage: Usage) -> None:
    for fighter in (usage.user, *usage.targets):
        lasting.detain(usage.play, fighter, usage.ability)


def _leap(usage: Usage) -> None:
    inches = inches_label(_LEAP_PER_BRAWN * usage.user.stat("brawn"))
    usage.tell(f"{usage.user.name} leaps up to {inches}, less 6 for each level of height.")


def _deceive(usage: Usage) -> None:
    user, dupe = usage.user, usage.target
    user.drop_marks("shielded")
    user.add_mark("shielded", f"Shielded by {dupe.name}", usage.ability, other=dupe, until_turn=usage.turn)
    usage.tell(f"For the rest of this turn, {dupe.name} takes the attacks that are meant for {user.name}.")


def _cow(usage: Usage) -> None:
    user, foe = usage.user, usage.target
    foe.add_mark("cowed", f"Cowed by {user.name}", usage.ability, other=user, until_turn=usage.turn)
    usage.tell(f"{foe.name} cannot act against {user.name} in this turn, but may move away.", foe)


def _face_down(usage: Usage) -> None:
    user, foe = usage.user, usage.target
    foe.add_mark("defiant", f"Defies {user.name}", usage.ability, other=user, until_turn=usage.turn)


def _tame(usage: Usage) -> None:
    user, beast = usage.user, usage.target
    beast.add_mark("tamed", f"Controlled by {user.name}", usage.ability, other=user, until_turn=usage.turn + 1)
    beast.add_mark("once-tamed", "", usage.ability, other=user)
    usage.tell(f"{user.name} controls {beast.name}, and must win again in each turn to keep it.", beast)


def _lose_beast(usage: Usage) -> None:
    if usage.target.marked("tamed", usage.user):
        usage.target.drop_marks("tamed")
        usage.tell(f"{usage.user.name} loses control of {usage.target.name} for good.", usage.target)


def _is_untamable(usage: Usage) -> Iterator[str]:
    user, beast = usage.user, usage.target
    if beast.party and beast.party.kind == "player":
        yield f"{beast.name} is not wild."
    if beast.marked("once-tamed", user) and not beast.marked("tamed", user):
        yield f"{user.name} has lost control of {beast.name} once."


def _hustle(usage: Usage) -> None:
    user, mark = usage.user, usage.target
    if usage.weapon is None:
        usage.tell(f"{mark.name} hands {user.name} one thing that it carries.")
        return
    arm = mark.figure.weapons.pop(usage.weapon)
    fielding.give_weapon(user.figure, arm)
    usage.tell(f"{mark.name} hands {user.name} the {arm.name}.")


def _put_on_guard(usage: Usage) -> None:
    usage.target.add_mark("wary", "Cannot be hustled", usage.ability)
    usage.tell(f"{usage.target.name} cannot be hustled again in this game.", usage.target)


def _is_wary(usage: Usage) -> Iterator[str]:
    if usage.target.marked("wary"):
        yield f"{usage.target.name} has seen through a hustle."


def _brief(usage: Usage) -> None:
    friend, *creatures = usage.targets
    for creature in creatures:
        friend.add_mark("briefed", f"+1 against {creature.name}", usage.ability, other=creature)
        usage.tell(f"{friend.name} has +1 to attack {creature.name}.", friend)
    if not creatures:
        usage.tell(f"{friend.name} has +1 on its BRAINS roll to identify the object or decipher the clue.", friend)


def _is_no_creature(usage: Usage) -> Iterator[str]:
    yield from _is_no_friend(usage)
    players = (each for each in usage.targets[1:] if each.party and each.party.kind == "player")
    yield from (f"{each.name} is a player's model." for each in players)


def _is_no_double(usage: Usage) -> Iterator[str]:
    if usage.target.figure.grade > 1 or usage.target.figure.activated:
        yield f"{usage.target.name} is not a Grade 1 model that has yet to act."


_EFFECTS: dict[str, Effect] = {
    "brief": Effect(_brief, cautions=_is_no_creature, fields=("other_ids",), needs_target=True),
    "cow": Effect(_cow, _face_down, needs_target=True),
    "deceive": Effect(_deceive, needs_target=True),
    "gloat": Effect(_gloat, fields=("other_ids",)),
    "hide": Effect(_hide, cautions=_is_mounted),
    "hustle": Effect(_hustle, _put_on_guard, _is_wary, ("target_weapon",), needs_target=True),
    "impersonate": Effect(cautions=_is_no_double, needs_target=True),
    "inspire": Effect(_inspire, cautions=_is_no_friend, needs_target=True),
    "keep-place": Effect(failed=_act_last),
    "leap": Effect(_leap),
    "mend-breather": Effect(_mend_breather),
    "swap-places": Effect(_swap_places, cautions=_cannot_swap, needs_target=True),
    "tame": Effect(_tame, _lose_beast, _is_untamable, needs_target=True),
    "use-limbs": Effect(_use_limbs),
}
_TESTED_ON_ACTIVATION: dict[str, Callable[[Fighter], object]] = {
    "keep-place": lambda fighter: True,
    "use-limbs": lambda fighter: {"arms", "legs"} & set(fighter.disabled),
}


def effect_of(ability: Ability) -> Effect | None:
    """Return what follows from using an ability, or None if that is left to the players."""
    power = ability.modifies.power
    return _EFFECTS.get(power.effect or "") if power else None


def fields_of(ability: Ability) -> list[str]:
    """Return the fields of `use-ability` that an ability reads, beside the model and the ability."""
    use, effect = ability.modifies.use, effect_of(ability) or Effect()
    wanted = {
        "target_id": effect.needs_target or (use and use.roll != "own"),
        "other_ids": use and use.roll == "target" and not use.takes_hero_points,
        "hero_points": use and use.takes_hero_points,
        "modifier": use,
        "equipment_ids": use and use.roll == "own",
    }
    return [*(name for name, read in wanted.items() if read), *effect.fields]


def begin(usage: Usage) -> None:
    """Warn of each reason why the book forbids this use, and note what it uses up."""
    user, ability, power = usage.user, usage.ability, usage.power
    effect, cautions = effect_of(ability) or Effect(), list[str]()
    if effect.needs_target and not usage.targets:
        cautions.append("No target is named, so nothing follows.")
    else:
        cautions += effect.cautions(usage)
    if spent := next((each for each in user.figure.marks if (each.kind, each.ability) == ("spent", ability.id)), None):
        cautions.append(f"{user.name} has used it{' too lately' if spent.until_turn else ' in this game'}.")
    if power.effect in _TESTED_ON_ACTIVATION and not user.claim_test(ability.id):
        cautions.append(f"{user.name} has taken this test in this turn.")
    for caution in cautions:
        usage.play.warn("against-ability", f"{ability.name}: {caution}", ability.page)
    if power.once:
        user.add_mark("spent", f"{ability.name} used", ability)
    elif power.recharge and usage.turn:  # With no turns counted, it would never recharge.
        user.add_mark("spent", f"{ability.name} recharging", ability, until_turn=usage.turn + power.recharge)


def follow(usage: Usage, worked: bool) -> None:
    """Apply what follows from an ability's success or failure."""
    effect = effect_of(usage.ability)
    if effect and (usage.targets or not effect.needs_target):
        (effect.worked if worked else effect.failed)(usage)


def roll_on_activation(play: TabletopPlay, fighter: Fighter) -> Iterator[str]:
    """Roll, once a turn, the tests that a model's abilities ask for as it activates. Yield the outcomes."""
    for ability in (held.ability for held in fighter.talents()):
        use, power = ability.modifies.use, ability.modifies.power
        is_due = _TESTED_ON_ACTIVATION.get(power.effect or "") if power else None
        if use and is_due and is_due(fighter) and not fighter.down and fighter.claim_test(ability.id):
            passed = rolls.stat_test(play, "brains", fighter, use.stat, f"for {ability.name}", ability.page)
            follow(Usage(play, fighter, ability), passed)
            yield f"{'passed' if passed else 'failed'} its test for {ability.name}"
