"""The flag `rules-changed`, which says what changed from what to what."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.flags.acts import Act, Flag
from cliffhanger.campaigns.rules.flags.past import changes_settings, settings_after
from cliffhanger.campaigns.rules.records import Settings
from cliffhanger.core.dice import DiceMode
from cliffhanger.core.words import listed, listed_briefly

_DICE: dict[DiceMode, str] = {"server": "the server's only", "table": "table dice only", "either": "either kind"}


def rules_changed(act: Act) -> Iterator[Flag]:
    """Flag a change of the house rules, the setup, the dice or the edition, or the undoing of one."""
    if not changes_settings(act.parsed) or (old := act.ctx.state.get(Settings)) is None:
        return
    if changes := list(changes_in_words(act.ctx, old, settings_after(act.ctx.state, act.parsed).need(Settings))):
        yield replace(act.deed("rules-changed", f"changed {listed(changes)}."), team=None)


def changes_in_words(ctx: RuleContext[Any], old: Settings, new: Settings) -> Iterator[str]:
    """Yield a phrase for each rule that differs, to follow "changed"."""
    was, now = (json.loads(settings.setup) | json.loads(settings.house_rules) for settings in (old, new))
    for rule in sorted(was | now):
        before, after, name = was.get(rule), now.get(rule), ctx.engine.rule_names.of(rule)
        if before == after or (rule not in was and not after):
            continue
        if _is_catalogue(before) and _is_catalogue(after):
            yield f"the club's own {name} ({_entries_changed(ctx, rule, before or {}, after or {})})"
        else:
            yield f"{name} from {_in_words(before)} to {_in_words(after)}"
    if old.dice != new.dice:
        yield f"the dice from {_DICE[old.dice]} to {_DICE[new.dice]}"
    if old.ruleset != new.ruleset:
        yield "the edition of the game's data"


def _is_catalogue(value: Any) -> bool:
    """Return whether a rule's value could be a set of definitions by id, which is too long to spell out."""
    return value is None or (isinstance(value, dict) and all(isinstance(entry, dict) for entry in value.values()))


def _entries_changed(ctx: RuleContext[Any], rule: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    def name(id_: str) -> str:
        own, in_book = (old.get(id_, {}) | new.get(id_, {})).get("name"), ctx.engine.rule_names.of_definition
        return own or (in_book and in_book(ctx.rules, rule, id_)) or id_.replace("-", " ")

    changes = [
        f"{name(id_)} {'removed' if id_ not in new else 'altered' if id_ in old else 'added'}"
        for id_ in sorted(old | new)
        if old.get(id_) != new.get(id_)
    ]
    return listed_briefly(changes)


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, dict):
        parts = (f"{name.replace('_', ' ')} {_in_words(part)}" for name, part in value.items() if part is not None)
        return f"({', '.join(parts)})"
    if isinstance(value, list):
        return listed(map(_in_words, value))
    return "none" if value is None else value.replace("-", " ") if isinstance(value, str) else str(value)
