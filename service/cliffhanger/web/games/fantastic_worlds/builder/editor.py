"""What the editor of one model shows, and which field each of the API's faults belongs beside."""

from collections.abc import Awaitable, Iterator
from dataclasses import dataclass

from cliffhanger.web.games.fantastic_worlds.builder.drafts import Build, Draft, Line, line_key
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.visitor import Visitor

# The API tells a program how to vouch; a page has a control for it.
_HOW_TO_VOUCH = (' If your book lists it, send "vouched": true.', " If your book lists it, vouch for it.")
_GROUPS = {"robot-flaw": "virtue-flaw", "robot-feature": "alien-feature", "lucky-flaw": "other", "mount": "other"}


@dataclass(frozen=True)
class Verdict:
    faults: list[Json]
    warnings: list[Json]

    @classmethod
    async def of(cls, preview: Awaitable[Json]) -> "Verdict":
        try:
            return cls([], (await preview)["warnings"])
        except Refused as refusal:
            if refusal.status not in (409, 422):
                raise
            errors = refusal.problem["errors"]
            return cls([fault | {"detail": fault["detail"].replace(*_HOW_TO_VOUCH)} for fault in errors], [])

    def under(self, pointer: str) -> list[Json]:
        return [fault for fault in self.faults if f"{fault['pointer']}/".startswith(f"{pointer}/")]


async def appraise(visitor: Visitor, campaign_id: str, draft: Draft) -> list[Json]:
    body = {"characters": [build.trial_body() for build in draft.builds], "offers_for": draft.editing}
    return list((await visitor.api.post(f"campaigns/{campaign_id}/appraisals", body))["items"])


@dataclass(frozen=True)
class Row:
    key: str
    offer: Json
    line: Line | None
    faults: list[Json]


@dataclass(frozen=True)
class Editor:
    """`pointer` is where this build stands in the request that `verdict` judged."""

    build: Build
    appraisal: Json
    verdict: Verdict
    pointer: str

    def _rows(self) -> Iterator[Row]:
        taken = {line.key: (index, line) for index, line in enumerate(self.build.abilities)}
        for offer in self.appraisal["offers"]:
            key = line_key(offer["id"], offer["weapon"])
            index, line = taken.get(key, (None, None))
            yield Row(key, offer, line, self.verdict.under(f"{self.pointer}/abilities/{index}"))

    def rows(self, group: str) -> list[Row]:
        shown = (row for row in self._rows() if row.line or row.offer["listed"])
        return [row for row in shown if _GROUPS.get(row.offer["area"], row.offer["area"]) == group]

    @property
    def unlisted(self) -> list[Row]:
        return [row for row in self._rows() if not (row.line or row.offer["listed"])]

    @property
    def faults(self) -> list[Json]:
        """Those that belong to no line or area."""
        placed = [fault for row in self._rows() for fault in row.faults]
        placed += [breach for area in self.appraisal["areas"].values() for breach in area["breaches"]]
        details = {fault["detail"] for fault in placed}
        return [fault for fault in self.verdict.under(self.pointer) if fault["detail"] not in details]
