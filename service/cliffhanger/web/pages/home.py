"""The home page, the first run, a club's campaigns, and a member's own account."""

import httpx
from fastapi import Response

from cliffhanger.demo.story import play_campaign
from cliffhanger.web.game import GamePages, Link
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.pages.entry import show_card, signed_in
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.visitor import Anyone, Organiser, Player, Visitor, page_router

router = page_router()


@router.get("/")
async def home(visitor: Anyone) -> Response:
    me = visitor.me
    if me is None:
        return visitor.page("entry/door.html")
    if me["campaign_id"]:
        return visitor.redirect(f"/campaigns/{me['campaign_id']}")
    if me["club_id"]:
        return await club_home(me["club_id"], visitor)
    return visitor.page("first_run.html", clubs=await visitor.api.items("clubs"))


@router.post("/clubs")
async def found_club(visitor: Organiser) -> Response:
    """The site admin goes on as the club's first organiser, who can own teams and have a card."""
    form = visitor.form
    try:
        if not form.text("organiser"):
            raise Refused.because("Give your own name too.", pointer="/organiser")
        club = await visitor.api.post("clubs", {"name": form.text("name")})
        member = await visitor.api.post(
            f"clubs/{club['id']}/members", {"name": form.text("organiser"), "role": "organiser"}
        )
    except Refused as refusal:
        return await home(visitor.refused(refusal))
    return signed_in(
        visitor,
        member["token"],
        "/",
        f"{club['name']} is open. Make your card now, so that you can always get back in.",
    )


@router.get("/clubs/{club_id}")
async def club_home(club_id: str, visitor: Player) -> Response:
    club, campaigns = (
        await visitor.api.get(f"clubs/{club_id}"),
        await visitor.api.items(f"clubs/{club_id}/campaigns", order="desc"),
    )
    me, shown = await visitor.api.get("me"), by_id(each for each in campaigns if each["game"] in visitor.games)
    # Someone with two teams in one game is told of it once.
    waiting = {(task["kind"], task["id"]): task for task in me["waiting"] if task["campaign_id"] in shown}
    tasks = [
        (task["detail"], _buttons(visitor.pages_of(shown[task["campaign_id"]]), task)) for task in waiting.values()
    ]
    return visitor.page("home.html", club=club, campaigns=shown.values(), me=me, tasks=tasks)


def _buttons(pages: GamePages, task: Json) -> list[tuple[str, str]]:
    links = pages.tasks.get(task["kind"], [Link("Open", f"/{pages.team.many}/{{team_id}}")])
    return [(link.text, link.path.format_map(task)) for link in links]


@router.get("/games")
async def games(visitor: Anyone) -> Response:
    return visitor.page("games.html")


@router.post("/clubs/{club_id}/campaigns")
async def start_campaign(club_id: str, visitor: Organiser) -> Response:
    form = visitor.form
    body = {name: form.text(name) for name in ("name", "game", "dice")}
    try:
        pages = visitor.pages_of(body)
        campaign = await visitor.api.post(f"clubs/{club_id}/campaigns", body | pages.setup(form), key=form.key)
    except Refused as refusal:
        return await club_home(club_id, visitor.refused(refusal))
    return visitor.redirect(
        f"/campaigns/{campaign['id']}", f"The campaign has begun. Invite your players to start their {pages.team.many}."
    )


@router.post("/clubs/{club_id}/demo")
async def play_demo(club_id: str, visitor: Organiser) -> Response:
    await visitor.api.get(f"clubs/{club_id}")
    transport, headers = httpx.ASGITransport(visitor.request.app), {"Authorization": f"Bearer {visitor.api.token}"}
    async with httpx.AsyncClient(transport=transport, base_url="http://demo", headers=headers, trust_env=False) as http:
        campaign_id = await play_campaign(http, club_id)
    return visitor.redirect(
        f"/campaigns/{campaign_id}",
        "These teams are invented. Retire the campaign at its desk when you have seen enough.",
    )


def _member(visitor: Visitor) -> Json:
    if visitor.me is None or visitor.me["member"] is None:
        raise Refused.because("The site admin is no club's member, and has no account page.", status=404)
    return dict(visitor.me["member"])


@router.get("/account")
async def account(visitor: Player) -> Response:
    member = _member(visitor)
    try:
        tokens = await visitor.api.items(f"members/{member['id']}/tokens", status="active")
    except Refused as refusal:
        if refusal.status != 403:
            raise
        tokens = None
    return visitor.page("account.html", member=member, tokens=tokens)


@router.post("/account")
async def rename_self(visitor: Player) -> Response:
    try:
        await visitor.api.patch(f"members/{_member(visitor)['id']}", {"name": visitor.form.text("name")})
    except Refused as refusal:
        return await account(visitor.refused(refusal))
    return visitor.redirect("/account", "Your name has been changed.")


@router.post("/account/card")
async def make_own_card(visitor: Player) -> Response:
    return await show_card(visitor, _member(visitor), back="/")


@router.post("/account/tokens/{token_id}/revoke")
async def revoke_own_token(token_id: str, visitor: Player) -> Response:
    await visitor.api.patch(f"tokens/{token_id}", {"status": "revoked"})
    return visitor.redirect("/account", "It no longer works.")
