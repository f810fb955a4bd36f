"""Calling the API from a page, without leaving the process."""

import json
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from fastapi import Request

from cliffhanger.web import loopback

Json = dict[str, Any]


class Refused(Exception):
    def __init__(self, problem: Json) -> None:
        super().__init__(problem["code"])
        self.problem = problem

    @classmethod
    def because(
        cls, detail: str, *, status: int = 422, code: str = "invalid-request", pointer: str | None = None
    ) -> "Refused":
        """For what a page finds wrong before it can ask the API."""
        fault = {"code": code, "detail": detail, "rule": None, "pointer": pointer, "waivable": False}
        return cls({"status": status, "errors": [fault], **fault})

    @property
    def code(self) -> str:
        return str(self.problem["code"])

    @property
    def status(self) -> int:
        return int(self.problem["status"])


def no_such_page() -> Refused:
    return Refused.because("There is no such page.", status=404, code="not-found")


@dataclass(frozen=True)
class Gateway:
    """Paths leave out `/v1/`. A keyword is a query parameter, left out if it is None; `key` is an idempotency key."""

    page: Request
    token: str | None = field(repr=False)

    async def send(
        self, method: str, path: str, body: Json | bytes | None = None, *, key: str | None = None, **query: Any
    ) -> loopback.Reply:
        if any(segment in ("", ".", "..") for segment in path.split("/")):
            raise no_such_page()
        headers = {"authorization": f"Bearer {self.token}"} if self.token else {}
        headers |= {"idempotency-key": key} if key else {}
        if isinstance(body, dict):
            headers["content-type"], body = "application/json", json.dumps(body).encode()
        given = urlencode({name: value for name, value in query.items() if value is not None})
        reply = await loopback.call(self.page, method, f"/v1/{path}", given, headers, body or b"")
        if reply.status >= 400:
            raise Refused(reply.json())
        return reply

    async def get(self, path: str, **query: Any) -> Json:
        return dict((await self.send("GET", path, **query)).json())

    async def items(self, path: str, **query: Any) -> list[Json]:
        """Every item of a list, through all its pages."""
        page = await self.get(path, **query)
        items: list[Json] = page["items"]
        while page.get("next"):
            page = await self.get(path, **query, after=page["next"])
            items += page["items"]
        return items

    async def post(self, path: str, body: Json | bytes | None = None, **options: Any) -> Json:
        return dict((await self.send("POST", path, body, **options)).json())

    async def put(self, path: str, body: Json, **options: Any) -> Json:
        return dict((await self.send("PUT", path, body, **options)).json())

    async def patch(self, path: str, body: Json, **options: Any) -> Json:
        return dict((await self.send("PATCH", path, body, **options)).json())
