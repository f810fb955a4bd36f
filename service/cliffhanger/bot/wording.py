"""Formatting helpers that several features share. `bold`, `cited`, `notes` and the two times return markdown."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import datetime

from cliffhanger.core.dice import Die
from cliffhanger.core.discord_text import clip, escape
from cliffhanger.core.faults import Advice, Rule

# Names that agree this far count as the same, because a label may be clipped soon after.
_NAME_LENGTH = 70


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def cited(text: str, rule: Rule | None) -> str:
    """Return `text`, escaped, followed by the rule's page if there is a rule."""
    return escape(text) + (f" (p. {rule.page})" if rule else "")


def notes(warnings: Iterable[Advice]) -> list[str]:
    """Return a line for each warning, with its page."""
    return [f"Note: {cited(warning.detail, warning.rule)}" for warning in warnings]


def moment(at: str) -> str:
    """Return the markup with which Discord shows a timestamp as a date and time in each reader's zone."""
    return f"<t:{_seconds(at)}:f>"


def relative_time(at: str) -> str:
    """Return the markup with which Discord shows a timestamp as "3 days ago" or "in 15 minutes"."""
    return f"<t:{_seconds(at)}:R>"


def dice_text(dice: Iterable[Die]) -> str:
    """Return dice with their sources, such as "table die 7; server dice 2, 5"."""
    values: dict[str, list[str]] = {}
    for die in dice:
        values.setdefault(die.source, []).append(str(die.value))
    return "; ".join(
        f"{source} {'die' if len(shown) == 1 else 'dice'} {', '.join(shown)}" for source, shown in values.items()
    )


def title_from_id(rule_id: str) -> str:
    """Return an id as a title: "Gravity Bomb" for `gravity-bomb`."""
    return rule_id.replace("-", " ").title()


def percent(chance: float) -> str:
    return f"{chance * 100:.3g}%"


def namesakes(names: Mapping[str, str]) -> set[str]:
    """Return the ids whose name another id has too, in any case. `names` is keyed by id."""
    counts = Counter(map(_comparable, names.values()))
    return {id_ for id_, name in names.items() if counts[_comparable(name)] > 1}


def distinct_names(names: Mapping[str, str], hints: Mapping[str, str] | None = None) -> dict[str, str]:
    """Return the names, by id, with those that are the same told apart: by their hints, or else by numbers.

    Numbers go by id, oldest first, so that a thing has the same number however its list is sorted.
    """
    distinct = dict(names)
    for id_ in namesakes(names):
        if hint := (hints or {}).get(id_):
            distinct[id_] = f"{clip(names[id_], 35)} ({clip(hint, 30)})"
    counts = Counter[str]()
    for id_ in sorted(namesakes(distinct), key=lambda id_: (len(id_), id_)):
        counts[name := _comparable(distinct[id_])] += 1
        distinct[id_] = f"{clip(distinct[id_], _NAME_LENGTH - 5)} #{counts[name]}"
    return distinct


def _seconds(at: str) -> int:
    return int(datetime.fromisoformat(at).timestamp())


def _comparable(name: str) -> str:
    return clip(name, _NAME_LENGTH).casefold()
