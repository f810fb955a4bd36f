"""The commands that the bot has registered. Like Discord's own client, they let a person send only what fits."""

from collections.abc import Mapping

from tests.bot.discord.breaches import require_valid
from tests.bot.discord.limits import command_faults
from tests.bot.discord.wire import APPLICATION_ID, Json, OptionType, snowflake

_BRANCHES = (OptionType.SUBCOMMAND, OptionType.GROUP)
_VALUE_TYPES = {
    OptionType.STRING: (str,),
    OptionType.INTEGER: (int,),
    OptionType.BOOLEAN: (bool,),
    OptionType.USER: (str,),
    OptionType.NUMBER: (int, float),
}


class Commands:
    def __init__(self) -> None:
        self.by_guild: dict[str | None, list[Json]] = {}

    @property
    def all(self) -> list[Json]:
        return [command for commands in self.by_guild.values() for command in commands]

    def register(self, guild_id: str | None, commands: list[Json]) -> list[Json]:
        require_valid(command_faults(commands))
        given = {"application_id": APPLICATION_ID, "guild_id": guild_id, "version": snowflake()}
        self.by_guild[guild_id] = [
            {"default_member_permissions": None} | command | given | {"id": snowflake()} for command in commands
        ]
        return self.by_guild[guild_id]

    def invocation(self, path: str, values: Mapping[str, object], *, focused: str | None = None) -> Json:
        """The `data` of an interaction. While an option is `focused`, the command may still be incomplete."""
        nodes = [{"options": self.all}]
        for word in path.split():
            nodes.append(_named(nodes[-1], word))
        _, command, *branches = nodes
        options = _options(nodes[-1], values, focused)
        for branch in reversed(branches):
            options = [{"name": branch["name"], "type": branch["type"], "options": options}]
        return {"id": command["id"], "name": command["name"], "type": command["type"], "options": options}


def _named(parent: Json, name: str) -> Json:
    children = {child["name"]: child for child in parent.get("options", [])}
    found = children.get(name) or children.get(name.rstrip("_").replace("_", "-"))
    assert found, f"the bot has not registered {name!r}, only {list(children)}"
    return found


def _options(leaf: Json, values: Mapping[str, object], focused: str | None) -> list[Json]:
    declared = leaf.get("options", [])
    assert not any(each["type"] in _BRANCHES for each in declared), f"{leaf['name']} needs a subcommand"
    sent = []
    for name, value in values.items():
        option = _named(leaf, name)
        entry = {"name": option["name"], "type": option["type"]}
        if name == focused:
            assert option.get("autocomplete"), f"{name} has no autocomplete"
            sent.append(entry | {"value": str(value), "focused": True})
        else:
            sent.append(entry | {"value": _accepted(option, value)})
    missing = {each["name"] for each in declared if each.get("required")} - {each["name"] for each in sent}
    assert focused or not missing, f"{leaf['name']} requires {sorted(missing)}"
    return sent


def _accepted(option: Json, value: object) -> object:
    if choices := {choice["name"]: choice["value"] for choice in option.get("choices", [])}:
        value = choices.get(value, value)
        assert value in choices.values(), f"{option['name']} offers only {choices}"
    assert type(value) in _VALUE_TYPES[option["type"]], f"{value!r} is of the wrong type for {option['name']}"
    if isinstance(value, str):
        fits = option.get("min_length", 1) <= len(value) <= option.get("max_length", 6000)
    else:
        fits = option.get("min_value", value) <= value <= option.get("max_value", value)
    assert fits, f"{value!r} is outside the bounds of {option['name']}"
    return value
