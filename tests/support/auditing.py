"""After every API test, each campaign that it began must replay to exactly what is in the tables."""

import re

import httpx

from tests.support.application import ADMIN_TOKEN

_BEGINS_A_CAMPAIGN = re.compile(r"/v1/clubs/[^/]+/(campaigns|imports)")


class Auditor:
    def __init__(self, http: httpx.AsyncClient):
        self._http = http
        self.campaigns: set[str] = set()
        http.event_hooks["response"].append(self._note)

    async def _note(self, reply: httpx.Response):
        if reply.status_code == 201 and _BEGINS_A_CAMPAIGN.fullmatch(reply.request.url.path):
            await reply.aread()
            self.campaigns.add(reply.json()["id"])

    async def check(self):
        for campaign in self.campaigns:
            reply = await self._http.get(
                f"/v1/campaigns/{campaign}/audit", headers={"Authorization": f"Bearer {ADMIN_TOKEN}"}
            )
            assert reply.json()["ok"], reply.text
