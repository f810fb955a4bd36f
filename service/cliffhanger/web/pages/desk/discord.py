"""The desk's page that takes an organiser from nothing to a running Discord bot."""

from fastapi import Response

from cliffhanger.web.errors import no_such_page
from cliffhanger.web.pages.desk.context import ClubDesk
from cliffhanger.web.pages.desk.members import ClubMember
from cliffhanger.web.pages.desk.tokens import create_bot
from cliffhanger.web.routing import page_router

router = page_router("/clubs/{club_id}/desk/discord")


@router.get("")
async def discord(desk: ClubDesk, application: str = "") -> Response:
    """Show the steps. Given the id of the Discord `application`, they include the link that adds it to a server."""
    members = await desk.api.list_members(desk.club.id, status="active")
    bots = [
        (member, await desk.api.list_member_tokens(member.id, status="active", order="desc"))
        for member in members
        if member.role == "bot"
    ]
    people = [member for member in members if member.role != "bot"]
    # Anything but an id is not shown again: it may be Discord's token, pasted into the wrong place.
    application_id = typed if (typed := application.strip()).isascii() and typed.isdecimal() else None
    return desk.page("discord", bots=bots, people=people, application_id=application_id, mistyped=bool(typed))


@router.post("/bot")
async def add_discord_bot(desk: ClubDesk) -> Response:
    async with desk.show_again_if_refused(discord):
        bot, token = await create_bot(desk, "Discord bot")
    return desk.page("discord_token", token=token, warnings=bot.warnings)


@router.post("/bots/{member_id}/token")
async def renew_bot_token(bot: ClubMember, desk: ClubDesk) -> Response:
    """Replace the bot's token that the form names, after asking, or make one if it had none."""
    if bot.role != "bot":
        raise no_such_page()
    async with desk.show_again_if_refused(discord):
        if not (token_id := desk.form.text("token_id")):
            made = await desk.api.create_token(bot.id, idempotency_key=desk.form.key)
        elif desk.form.confirmed:
            made = await desk.api.replace_token(token_id, idempotency_key=desk.form.key)
        else:
            consequence = "The bot stops working until you start it again with the new token."
            return desk.confirmation_page(f"Replace the token of {bot.name}?", consequence, "Replace it", "/discord")
    return desk.page("discord_token", token=made.token, warnings=made.warnings)
