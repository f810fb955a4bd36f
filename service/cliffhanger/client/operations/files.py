"""The operations that send or fetch a file: rosters, statements and exports."""

from collections.abc import Coroutine
from typing import Any, Literal, Protocol, Unpack, overload

from pydantic import ConfigDict, PrivateAttr

from cliffhanger.client.binding import Operation, operation
from cliffhanger.client.calls import Call, Writing, download, read, write
from cliffhanger.client.replies import parsed
from cliffhanger.client.requests import Json, Request, at
from cliffhanger.schemas.exports import Export
from cliffhanger.schemas.fantastic_worlds.moving import ImportedRoster
from cliffhanger.schemas.games import WrittenCampaign
from cliffhanger.schemas.statements import Statement

SheetFormat = Literal["csv", "xlsx"]
TextFormat = Literal["csv", "text"]

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_ZIP_SIGNATURE = b"PK\x03\x04"


class ExportFile(Export):
    model_config = ConfigDict(frozen=True)

    _content: bytes = PrivateAttr()

    @property
    def content(self) -> bytes:
        """The file as it came. Save this: a dump would lose a later server's fields, which the hashes cover."""
        return self._content


class _GetStatement(Protocol):
    @overload
    def __call__(self, episode_id: str, *, format: Literal["json"] = ...) -> Statement: ...
    @overload
    def __call__(self, episode_id: str, *, format: TextFormat) -> str: ...


class _AsyncGetStatement(Protocol):
    @overload
    def __call__(self, episode_id: str, *, format: Literal["json"] = ...) -> Coroutine[Any, Any, Statement]: ...
    @overload
    def __call__(self, episode_id: str, *, format: TextFormat) -> Coroutine[Any, Any, str]: ...


# A ParamSpec cannot carry overloads, so the one operation whose reply depends on an argument spells out its types.
_statement_operation = Operation[_GetStatement, _AsyncGetStatement]


class Files:
    @operation
    def get_roster_template(self, *, format: SheetFormat = "csv") -> Call[bytes]:
        return download(at("games/fantastic-worlds/roster-template"), {"format": format})

    @operation
    def get_roster(self, campaign_id: str, *, format: SheetFormat = "csv") -> Call[bytes]:
        return download(at("campaigns/{}/roster", campaign_id), {"format": format})

    @operation
    def import_roster(
        self,
        campaign_id: str,
        body: bytes | str,
        *,
        waive: str | None = None,
        reason: str | None = None,
        **options: Unpack[Writing],
    ) -> Call[ImportedRoster]:
        """`body` is what a CSV or xlsx file holds, not its name."""
        content = body.encode() if isinstance(body, str) else body
        media_type = _XLSX if content.startswith(_ZIP_SIGNATURE) else "text/csv"
        path, query = at("campaigns/{}/roster-imports", campaign_id), {"waive": waive, "reason": reason}
        return write(ImportedRoster, "POST", path, content, query, media_type, **options)

    @_statement_operation
    def get_statement(self, episode_id: str, *, format: Literal["json", TextFormat] = "json") -> Call[Statement | str]:
        path, query = at("episodes/{}/audit", episode_id), {"format": format}
        if format == "json":
            return (yield from read(Statement, path, query))
        # A CSV keeps its byte order mark, which Excel needs in a saved file.
        return (yield from download(path, query)).decode()

    @operation
    def export_campaign(self, campaign_id: str) -> Call[ExportFile]:
        request = Request("GET", at("campaigns/{}/export", campaign_id), repeatable=True)
        content = yield request
        export = parsed(ExportFile, content, request)
        export._content = content
        return export

    @operation
    def import_campaign(
        self, club_id: str, body: Export | Json | bytes, **options: Unpack[Writing]
    ) -> Call[WrittenCampaign]:
        document = body.content if isinstance(body, ExportFile) else body
        return write(WrittenCampaign, "POST", at("clubs/{}/imports", club_id), document, **options)
