"""How stats, abilities and weapons are written for players. The rules, the pages and the bot all use these.

Stat and ability labels go into journal entries, which the audit rebuilds and compares, so they must not change.
"""

from cliffhanger.core.words import counted


def stat_label(stat: str) -> str:
    """Return a stat's name as the book prints it (p. 7): "RAY GUN" for `ray-gun`."""
    return "FLIGHT/DODGE" if stat == "flight-dodge" else stat.replace("-", " ").upper()


def level_label(level: int) -> str:
    """Return an ability's level as the book prints it: "+2"."""
    return f"+{level}"


def ability_label(name: str, level: int, *, levelled: bool = False) -> str:
    """Return an ability's name with its level: "Ferocious +2".

    Level 1 is written only if the ability is known to be `levelled`: "Quick +1", but "Heroic Dodge".
    """
    return f"{name} {level_label(level)}" if levelled or level > 1 else name


def weapon_label(name: str, count: int) -> str:
    """Return a weapon's name, followed by how many the model carries if that is more than one."""
    return f"{name} \N{MULTIPLICATION SIGN}{count}" if count > 1 else name


def inches_label(inches: int) -> str:
    return counted(inches, "inch", "inches")


_INITIALS = {"brawn": "BW", "ray-gun": "RG", "blade": "BD"}


def stat_plus(stat: str, amount: int) -> str:
    """Return a stat's initials with what is added to it, as the weapons chart prints them (p. 15): "BW+2"."""
    return _INITIALS[stat] + (f"{amount:+}".replace("-", "\N{MINUS SIGN}") if amount else "")


def amount_label(amount: int, adds_brawn: bool) -> str:
    """Return a weapon's range or WS: "6", or "BW+2" if it goes by BRAWN."""
    return stat_plus("brawn", amount) if adds_brawn else str(amount)
