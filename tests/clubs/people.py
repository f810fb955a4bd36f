"""A club's people, as callers of the API."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import httpx

ADA_ON_DISCORD = "1001"
OLGA_ON_DISCORD = "18446744073709551615"


@dataclass(frozen=True)
class Person:
    http: httpx.AsyncClient
    token: str | None = None
    id: str | None = None
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return f"/v1/members/{self.id}"

    def acting_for(self, discord_id: str) -> Self:
        return replace(self, headers={"X-On-Behalf-Of": f"discord:{discord_id}"})

    def holding(self, token: str) -> Self:
        return replace(self, token=token)

    def through(self, http: httpx.AsyncClient) -> Self:
        return replace(self, http=http)

    async def send(self, method: str, path: str, body: Any = None) -> httpx.Response:
        authorization = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return await self.http.request(method, path, json=body, headers=authorization | self.headers)

    async def get(self, path: str) -> httpx.Response:
        return await self.send("GET", path)

    async def post(self, path: str, **body: Any) -> httpx.Response:
        return await self.send("POST", path, body or None)

    async def patch(self, path: str, **body: Any) -> httpx.Response:
        return await self.send("PATCH", path, body)

    async def read(self, path: str) -> Any:
        return _expect(await self.get(path), 200)

    async def listed(self, path: str, column: str = "id") -> list[Any]:
        return [item[column] for item in (await self.read(path))["items"]]

    async def create(self, path: str, **body: Any) -> Any:
        return _expect(await self.post(path, **body), 201)

    async def change(self, path: str, **body: Any) -> Any:
        return _expect(await self.patch(path, **body), 200)

    async def add(self, club_path: str, name: str, role: str = "player", **details: Any) -> "Person":
        member = await self.create(f"{club_path}/members", name=name, role=role, **details)
        return Person(self.http, member["token"], member["id"])

    async def is_let_in(self) -> bool:
        return (await self.get("/v1/clubs")).status_code != 401


@dataclass(frozen=True)
class Club:
    id: str
    organiser: Person
    player: Person
    bot: Person

    @property
    def path(self) -> str:
        return f"/v1/clubs/{self.id}"


async def found_club(admin: Person, name: str) -> Club:
    club_id = (await admin.create("/v1/clubs", name=name))["id"]
    path = f"/v1/clubs/{club_id}"
    return Club(
        club_id,
        organiser=await admin.add(path, "Olga", "organiser", discord_id=OLGA_ON_DISCORD),
        player=await admin.add(path, "Ada", "player", discord_id=ADA_ON_DISCORD),
        bot=await admin.add(path, "Robby", "bot"),
    )


def refusal(reply: httpx.Response) -> tuple[int, str | None]:
    return reply.status_code, reply.json().get("code")


def _expect(reply: httpx.Response, status: int) -> Any:
    assert reply.status_code == status, reply.text
    return reply.json()
