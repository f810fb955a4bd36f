"""Works out what the editor of one model shows, and which field each of the API's faults belongs beside."""

from collections.abc import Awaitable, Iterator
from dataclasses import dataclass

from cliffhanger.client import Refused
from cliffhanger.core.faults import Advice
from cliffhanger.schemas.common import ProblemFault, Receipt
from cliffhanger.schemas.fantastic_worlds.appraisals import Appraisal, Offer
from cliffhanger.schemas.fantastic_worlds.live.games import LiveEpisode
from cliffhanger.web.games.fantastic_worlds.builder import written_sheets
from cliffhanger.web.games.fantastic_worlds.builder.drafts import Build, Draft, DraftAbility, ability_key
from cliffhanger.web.visitor import Visitor

# The API's words for how to vouch, which are meant for a program, and the page's.
_HOW_TO_VOUCH = (' If your book lists it, send "vouched": true.', " If your book lists it, vouch for it.")
# The areas that the editor lists under the heading of another.
_GROUPS = {"robot-flaw": "virtue-flaw", "robot-feature": "alien-feature", "lucky-flaw": "other", "mount": "other"}


def _reworded(fault: ProblemFault) -> ProblemFault:
    return fault.model_copy(update={"detail": fault.detail.replace(*_HOW_TO_VOUCH)})


@dataclass(frozen=True)
class Validation:
    """The faults and warnings that the API found in a preview of a team or a recruit."""

    faults: list[ProblemFault]
    warnings: list[Advice]

    @classmethod
    async def of(cls, preview: Awaitable[Receipt | LiveEpisode]) -> "Validation":
        """Await a preview and collect its faults or warnings. A refusal that is not about the build is raised."""
        try:
            # The preview has a stand-in for the name, which is asked about when the draft is saved.
            return cls([], [each for each in (await preview).warnings if each.code != "name-taken"])
        except Refused as refusal:
            if refusal.status not in (409, 422):
                raise
            return cls([_reworded(fault) for fault in refusal.errors], [])

    def faults_under(self, pointer: str) -> list[ProblemFault]:
        """Return the faults at this JSON Pointer or below it."""
        return [fault for fault in self.faults if f"{fault.pointer}/".startswith(f"{pointer}/")]


async def appraise(visitor: Visitor, campaign_id: str, draft: Draft) -> list[Appraisal]:
    """Return the sheet and points of each build in a draft, with the offers for the one that is being edited."""
    body = {"characters": [build.preview_body() for build in draft.builds], "offers_for": draft.editing}
    return (await visitor.api.appraise_builds(campaign_id, body)).items


@dataclass(frozen=True)
class OfferRow:
    """An ability or weapon in the editor's list. `taken` is None unless the model has it."""

    key: str
    offer: Offer
    taken: DraftAbility | None
    faults: list[ProblemFault]


@dataclass(frozen=True)
class Editor:
    """What the editor shows of one build. `pointer` is the build's place in the request that was validated."""

    build: Build
    appraisal: Appraisal
    validation: Validation
    pointer: str

    STATS = written_sheets.STATS
    LOCATIONS = written_sheets.LOCATIONS

    def _rows(self) -> Iterator[OfferRow]:
        by_key = {ability.key: (index, ability) for index, ability in enumerate(self.build.abilities)}
        for offer in self.appraisal.offers:
            key = ability_key(offer.id, offer.weapon)
            index, taken = by_key.get(key, (None, None))
            faults = self.validation.faults_under(f"{self.pointer}/abilities/{index}") if taken else []
            yield OfferRow(key, offer, taken, faults)

    def _is_shown(self, row: OfferRow) -> bool:
        """Return whether a row is in plain view. A written sheet has no list, and may take anything."""
        return bool(row.taken or row.offer.listed or self.build.sheet)

    def rows(self, group: str) -> list[OfferRow]:
        """Return the rows under one heading: what the archetype's list offers, and what the model has taken."""
        shown = (row for row in self._rows() if self._is_shown(row))
        return [row for row in shown if _GROUPS.get(row.offer.area, row.offer.area) == group]

    @property
    def unlisted(self) -> list[OfferRow]:
        """The rows that are neither on the archetype's list nor taken, which a player may vouch for."""
        return [row for row in self._rows() if not self._is_shown(row)]

    @property
    def faults(self) -> list[ProblemFault]:
        """The build's faults that are not shown beside a row or an area."""
        placed = {fault.detail for row in self._rows() for fault in row.faults}
        placed |= {breach.detail for area in self.appraisal.areas.values() for breach in area.breaches}
        return [fault for fault in self.validation.faults_under(self.pointer) if fault.detail not in placed]
