"""A shot in Fast VSF Party Skirmish, by thumb, in Chromium."""

from playwright.async_api import expect

from tests.vsf_skirmish.club import begin, found, plan
from tests.web.browsing import inspect

PATIENCE = 20_000


async def test_a_shot_shows_its_odds_and_takes_the_tables_dice(site, live_club):
    campaign = await begin(live_club)
    ours, theirs = await found(campaign, "explorer", "flunky"), await found(campaign, "spy", "spark", name="Rivals")
    at = f"battles/{(await plan(campaign, ours['id'], theirs['id']))['id']}"
    await campaign.organiser.post(f"{at}/steps", {"kind": "begin"})
    page = await site.phone(campaign.organiser, f"/{at}")

    await page.get_by_role("link", name="Pistol: Explorer 1").click()
    for choice in ("Spy 1", "7\u201312", "Soft"):
        await page.get_by_role("radio", name=choice).check()
    # The second band needs 7, and soft cover takes 1 off.
    await expect(page.locator("#odds")).to_contain_text("60% to hit", timeout=PATIENCE)
    await inspect(page, "skirmish-shot")

    await page.get_by_role("button", name="Own dice").click()
    for roll, face in (("hit", "5"), ("location", "1"), ("damage", "2")):
        await expect(page.get_by_role("heading", name=f"for {roll}")).to_be_focused(timeout=PATIENCE)
        await page.get_by_role("button", name=face, exact=True).click()
    # A 2 on the head kills.
    await expect(page.locator(".model.down")).to_contain_text("Dead", timeout=PATIENCE)
