"""An owner checks assumed values against the book, and passes them to another campaign as a file."""

from tests.support.fantastic_worlds import Campaign, model
from tests.web.browsing import inspect
from tests.web.tapping import click
from tests.web.test_assumed_values import COMBAT, POINTS, house_rules


async def test_an_evenings_typing_outlasts_a_lost_connection_and_serves_another_campaign(
    site, live_club, live_campaign
):
    await live_campaign.team(model("rogue"))
    page = await site.phone(live_campaign.organiser, f"/{live_campaign.path}/desk/assumed")
    await page.fill(f'[name="{POINTS}.0"]', "12")
    await page.check(f'[name="{COMBAT}"]')

    await page.context.set_offline(True)
    await page.get_by_role("button", name="Save").click()
    await page.get_by_text("The server cannot be reached").wait_for()
    await page.context.set_offline(False)
    await page.reload()
    await page.get_by_text("This is your draft").wait_for()
    await inspect(page, "assumed")
    spilling = "cards => cards.filter((each) => each.scrollHeight > each.offsetHeight).length"
    assert await page.locator(".checklist details:not([open]) > summary").evaluate_all(spilling) == 0
    await click(page.get_by_role("button", name="Save"))

    await page.get_by_role("link", name="copy, save or load").click()
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Save as a file").click()
    other = await Campaign.begin(live_club, house_rules={"archetypes": {"rogue": {"points": 9}}})
    await page.goto(f"/{other.path}/desk/rules/copy")
    await page.set_input_files("[name=file]", await (await download.value).path())
    await inspect(page, "copy-rules")
    await click(page.get_by_role("button", name="See what would change").first)
    await inspect(page, "copy-rules-preview")
    await click(page.get_by_role("button", name="Use these rules"))

    assert (await house_rules(other))["archetypes"] == {"rogue": {"points": 12, "areas": {"combat": {"max": 4}}}}
