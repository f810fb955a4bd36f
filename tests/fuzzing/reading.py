"""Reading all of a campaign, through the API and through its pages."""

import re
from html import unescape

from tests.support.scene import MAIN_GAME, ROUTES, Scene, headers_of
from tests.web.forms import become, visit


async def read_api(scene: Scene, campaign_id: str):
    """`campaign_id` is that of the scene's campaign or of a copy, whose things have the same numbers."""
    for route in ROUTES.values():
        applies = route.game in (scene.game, MAIN_GAME) and set(route.in_path) <= scene.things.keys()
        if route.method == "GET" and applies and scene.campaign.id in scene.url(route.name):
            url, query = scene.url(route.name).replace(scene.campaign.id, campaign_id), scene.query(route.name)
            reply = await scene.organiser.http.get(url, params=query, headers=headers_of(scene.organiser))
            assert not reply.is_server_error, url


async def read_pages(scene: Scene, campaign_id: str):
    """Follows the links from its front page, to one page of each kind."""
    http, waiting, seen = scene.organiser.http, [f"/campaigns/{campaign_id}"], set()
    become(http, scene.organiser)
    for path in waiting:
        if (kind := re.sub(r"\d+|\?.*", "", path)) not in seen:
            seen.add(kind)
            page = await visit(http, path)
            assert not page.is_server_error, path
            waiting += map(unescape, re.findall(rf'<a [^>]*href="(/(?!v1/)[^"#]*{campaign_id}[^"#]*)', page.text))
    assert len(seen) > 1, "The front page was refused."
