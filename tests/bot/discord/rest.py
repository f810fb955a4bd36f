"""The REST routes that a slash-command bot uses. Any other is a breach."""

from aiohttp import web
from aiohttp.typedefs import Handler

from tests.bot.discord import wire
from tests.bot.discord.breaches import Breaches, Rejection
from tests.bot.discord.channels import Channels, asks_for_privacy
from tests.bot.discord.commands import Commands
from tests.bot.discord.interactions import Interaction
from tests.bot.discord.screen import Message

PREFIX = "/api/v10"
GATEWAY_PATH = "/gateway"

# These are authorised by the interaction's token in the path.
_OPEN_PATHS = (GATEWAY_PATH, f"{PREFIX}/interactions/", f"{PREFIX}/webhooks/")


class Rest:
    def __init__(
        self,
        token: str,
        commands: Commands,
        channels: Channels,
        interactions: dict[str, Interaction],
        breaches: Breaches,
    ) -> None:
        self._token = token
        self._commands = commands
        self._channels = channels
        self._interactions = interactions
        self._breaches = breaches

    def application(self, gateway: Handler) -> web.Application:
        application = f"{PREFIX}/applications/{wire.APPLICATION_ID}"
        webhook = f"{PREFIX}/webhooks/{wire.APPLICATION_ID}/{{token}}"
        channel = f"{PREFIX}/channels/{{channel}}/messages"
        app = web.Application(middlewares=[self._guard])
        app.add_routes(
            [
                web.get(GATEWAY_PATH, gateway),
                web.get(f"{PREFIX}/gateway/bot", self._gateway_address),
                web.get(f"{PREFIX}/users/@me", _always(wire.BOT_USER)),
                web.get(f"{PREFIX}/applications/@me", _always(wire.APPLICATION)),
                web.get(f"{PREFIX}/oauth2/applications/@me", _always(wire.APPLICATION)),
                *(
                    route(f"{application}{scope}/commands", handler)
                    for scope in ("", "/guilds/{guild}")
                    for route, handler in ((web.get, self._list_commands), (web.put, self._register_commands))
                ),
                web.post(f"{PREFIX}/interactions/{{id}}/{{token}}/callback", self._acknowledge),
                web.post(webhook, self._follow_up),
                web.get(f"{webhook}/messages/{{message}}", self._get_response),
                web.patch(f"{webhook}/messages/{{message}}", self._edit_response),
                web.delete(f"{webhook}/messages/{{message}}", self._delete_response),
                web.post(channel, self._post_message),
                web.get(f"{channel}/{{message}}", self._get_message),
                web.patch(f"{channel}/{{message}}", self._edit_message),
                web.delete(f"{channel}/{{message}}", self._delete_message),
            ]
        )
        return app

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            self._admit(request)
            return await handler(request)
        except Rejection as rejection:
            if rejection.breach:
                self._breaches.record(f"{rejection.breach} ({request.method} {request.path})")
            return web.json_response(rejection.body, status=rejection.status)

    def _admit(self, request: web.Request) -> None:
        if request.match_info.http_exception:
            raise Rejection(404, 0, "404: Not Found", breach="the stand-in has no such route")
        if not request.path.startswith(_OPEN_PATHS) and request.headers.get("Authorization") != f"Bot {self._token}":
            raise Rejection(401, 0, "401: Unauthorized", breach="the bot's token is wrong or missing")
        if request.body_exists and request.content_type != "application/json":
            raise Rejection(400, 50035, "Invalid Form Body", breach="the stand-in takes no attachments")

    async def _gateway_address(self, request: web.Request) -> web.Response:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        url = f"ws://{request.host}{GATEWAY_PATH}"
        return web.json_response({"url": url, "shards": 1, "session_start_limit": limit})

    async def _list_commands(self, request: web.Request) -> web.Response:
        return web.json_response(self._commands.by_guild.get(request.match_info.get("guild"), []))

    async def _register_commands(self, request: web.Request) -> web.Response:
        return web.json_response(self._commands.register(request.match_info.get("guild"), await request.json()))

    async def _acknowledge(self, request: web.Request) -> web.Response:
        interaction, body = self._interaction(request), await request.json()
        message = interaction.acknowledge(body["type"], body.get("data") or {})
        if request.query.get("with_response") != "true":
            return web.Response(status=204)
        summary, resource = {"id": interaction.id, "type": interaction.event["type"]}, {"type": body["type"]}
        if message:
            summary["response_message_id"] = message.id
            summary["response_message_loading"] = message.loading
            summary["response_message_ephemeral"] = message.private
        if message and not message.loading:
            resource["message"] = message.payload()
        return web.json_response({"interaction": summary, "resource": resource})

    async def _follow_up(self, request: web.Request) -> web.Response:
        return _reply(self._interaction(request).follow_up(await request.json()))

    async def _get_response(self, request: web.Request) -> web.Response:
        return _reply(self._interaction(request).get(request.match_info["message"]))

    async def _edit_response(self, request: web.Request) -> web.Response:
        return _reply(self._interaction(request).edit(request.match_info["message"], await request.json()))

    async def _delete_response(self, request: web.Request) -> web.Response:
        self._interaction(request).delete(request.match_info["message"])
        return web.Response(status=204)

    async def _post_message(self, request: web.Request) -> web.Response:
        body = await request.json()
        if asks_for_privacy(body):
            self._breaches.record("only the answer to an interaction can be private")
        return _reply(self._channels.post(request.match_info["channel"], body, viewer=None))

    async def _get_message(self, request: web.Request) -> web.Response:
        return _reply(self._public_message(request))

    async def _edit_message(self, request: web.Request) -> web.Response:
        return _reply(self._channels.edit(self._public_message(request).id, await request.json()))

    async def _delete_message(self, request: web.Request) -> web.Response:
        self._channels.delete(self._public_message(request).id)
        return web.Response(status=204)

    def _interaction(self, request: web.Request) -> Interaction:
        if interaction := self._interactions.get(request.match_info["token"]):
            return interaction
        raise Rejection(401, 50027, "Invalid Webhook Token", breach="no interaction has that token")

    def _public_message(self, request: web.Request) -> Message:
        message = self._channels.get(request.match_info["message"])
        if message.private or message.channel_id != request.match_info["channel"]:
            raise Rejection(404, 10008, "Unknown Message", breach="the message is private, or in another channel")
        return message


def _always(payload: wire.Json) -> Handler:
    async def handler(_: web.Request) -> web.Response:
        return web.json_response(payload)

    return handler


def _reply(message: Message) -> web.Response:
    return web.json_response(message.payload())
