"""`/join`, `/connect` and `/sign-in`, the ways into the club and its pages, all in private."""

from urllib.parse import urlsplit

from cliffhanger.bot.context import Context
from cliffhanger.bot.declarations import Feature, Option
from cliffhanger.bot.features.writing import write
from cliffhanger.bot.messages import Message
from cliffhanger.bot.wording import bold, notes, relative_time

feature = Feature()


@feature.command(
    "join",
    "Join the club with an invite code. If you joined on its pages, use /connect",
    Option("code", "From an organiser", required=True),
    Option("name", "What the club calls you", required=True),
)
async def join(context: Context) -> Message:
    body = {"code": context.text("code"), "name": context.text("name"), "discord_id": context.user_id}
    member = await write(context, context.bot_api.join_club, body=body)
    return Message("Welcome", [f"You have joined as {bold(member.name)}. Use /sign-in to reach the club's pages."])


@feature.command(
    "connect",
    "Connect your Discord account, if you joined on the club's pages",
    Option("code", "From Account, on the club's pages", required=True),
)
async def connect(context: Context) -> Message:
    body = {"code": context.text("code"), "discord_id": context.user_id}
    member = await write(context, context.bot_api.connect_discord_account, context.club_id, body=body)
    lines = [f"You now play here as {bold(member.name)}. To undo it, go to Account on the club's pages."]
    return Message("Connected", [*lines, *notes(member.warnings)])


@feature.command("sign-in", "Get a private link that signs you in to the club's web pages")
async def sign_in(context: Context) -> Message:
    me = await context.api.get_me(brief=True)
    made = await context.api.create_sign_in_link(me.id or "", idempotency_key=context.idempotency_key)
    expiry = relative_time(made.expires_at.isoformat())
    where = describe_link(made.link, context.pages_url)
    return Message("Your sign-in link", [where, f"It works once, and expires {expiry}. Keep it to yourself."])


def describe_link(link: str, pages_url: str | None) -> str:
    """Return the line that takes a member to one of the server's links.

    A server with no public address links to the one that the bot called, such as `app:8000` between containers.
    """
    parts = urlsplit(link)
    host = parts.hostname or ""
    if host == "localhost" or "." in host or ":" in host:
        return f"<{link}>"
    if pages_url:
        return f"<{pages_url}{parts.path}>"
    return f"Add `{parts.path}` to the address of the club's pages. For a whole link, set CLIFFHANGER_PUBLIC_URL."
