"""Steps made up from their schemas, naming things that are on a Fantastic Worlds board."""

from functools import cache
from random import Random

_SET_BY_THE_CALLER = {"kind", "dice", "ask_for_dice", "after", "replace_last", "waive", "model"}
_OPTIONAL_FIELDS_SET = 2


@cache
def _schema(step):
    return step.model_json_schema()


class RandomStep:
    """`names` has the values that a text field may take, by the field's name. Small numbers are the likeliest."""

    def __init__(self, random: Random, step, names):
        self._random, self._schema, self._names = random, _schema(step), names

    def fields(self):
        return self._object(self._schema)

    def _object(self, schema):
        keys = [key for key in schema["properties"] if key not in _SET_BY_THE_CALLER]
        chance = min(0.5, _OPTIONAL_FIELDS_SET / max(1, len(keys)))
        chosen = [key for key in keys if key in schema.get("required", ()) or self._random.random() < chance]
        return {key: self._value(schema["properties"][key], key) for key in chosen}

    def _value(self, schema, key):
        random = self._random
        match schema:
            case {"$ref": ref}:
                return self._value(self._schema["$defs"][ref.rpartition("/")[2]], key)
            case {"anyOf": alternatives}:
                return self._value(random.choice([each for each in alternatives if each.get("type") != "null"]), key)
            case {"const": word}:
                return word
            case {"enum": words}:
                return random.choice(words)
            case {"type": "boolean"}:
                return random.random() < 0.5
            case {"type": "integer", "minimum": least, "maximum": most}:
                return min(most, max(least, random.choice((-1, 0, 1, 1, 2, 2, 3, 5, 12))))
            case {"type": "array", "items": item}:
                return [self._value(item, key) for _ in range(random.randint(1, 2))]
            case {"properties": _}:
                return self._object(schema)
            case {"type": "object"}:
                each = schema.get("additionalProperties") or next(iter(schema["patternProperties"].values()))
                return {self._value(schema.get("propertyNames", {}), key): self._value(each, key)}
        return random.choice(self._names.get(key) or ["nothing"])
