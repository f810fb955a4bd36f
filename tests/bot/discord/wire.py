"""The numbers and fixed payloads of Discord's protocol."""

import itertools
import time
from enum import IntEnum
from typing import Any

Json = dict[str, Any]

APPLICATION_ID = "900000000000000001"
GUILD_ID = "900000000000000002"
CHANNEL_ID = "900000000000000003"
LONG_AGO = "2020-01-01T00:00:00+00:00"

EPHEMERAL = 1 << 6
LOADING = 1 << 7

_EPOCH_MS = 1_420_070_400_000
_ids = itertools.count((int(time.time() * 1000) - _EPOCH_MS) << 22)


class InteractionType(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL_SUBMIT = 5


class CallbackType(IntEnum):
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


class ComponentType(IntEnum):
    ROW = 1
    BUTTON = 2
    SELECT = 3
    TEXT_INPUT = 4


class OptionType(IntEnum):
    SUBCOMMAND = 1
    GROUP = 2
    STRING = 3
    INTEGER = 4
    BOOLEAN = 5
    USER = 6
    NUMBER = 10


def snowflake() -> str:
    return str(next(_ids))


def controls_of(rows: list[Json]) -> list[Json]:
    return [control for row in rows for control in row.get("components", [])]


def numbered(rows: list[Json]) -> list[Json]:
    """Discord gives every component an `id`, and hikari requires it."""
    ids = itertools.count(1)
    return [
        row | {"id": next(ids), "components": [control | {"id": next(ids)} for control in row["components"]]}
        for row in rows
    ]


def user(user_id: str, name: str) -> Json:
    return {"id": user_id, "username": name, "global_name": name, "discriminator": "0", "avatar": None}


BOT_USER = user(APPLICATION_ID, "Bot") | {"bot": True, "mfa_enabled": False, "flags": 0}

APPLICATION = {
    "id": APPLICATION_ID,
    "name": "Bot",
    "description": "",
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": user("900000000000000004", "Owner"),
    "verify_key": "00" * 32,
    "flags": 0,
    "approximate_guild_count": 1,
    "approximate_user_install_count": 0,
}
