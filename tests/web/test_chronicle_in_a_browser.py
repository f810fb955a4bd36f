"""The chronicle's file in Chromium: on a phone with no network, and on paper."""

from tests.campaigns.test_chronicle import play_season
from tests.support.scene import headers_of
from tests.web.browsing import inspect
from tests.web.printing import needs_pdftotext, printouts

LAST_LINE = "And there the tale stops."


@needs_pdftotext
async def test_it_opens_offline_and_prints_whole_with_no_heading_left_behind(site, live_campaign, tmp_path):
    await play_season(live_campaign, prose="The rocket climbed on through the red dust. " * 40 + LAST_LINE)
    organiser, file = live_campaign.organiser, tmp_path / "chronicle.html"
    reply = await organiser.http.get(f"/v1/{live_campaign.path}/chronicle?format=html", headers=headers_of(organiser))
    file.write_bytes(reply.content)
    page = await site.phone(organiser)
    await page.context.set_offline(True)
    await page.goto(file.as_uri())

    assert await page.locator("img").evaluate_all("all => all.map((each) => each.naturalWidth)") == [800, 400, 400]
    headings = set(await page.locator("h2, .chapter h3").all_inner_texts())
    async for paper, printed in printouts(page, "chronicle", tmp_path, "-layout"):
        sheets = [[line.strip() for line in sheet.splitlines() if line.strip()] for sheet in printed]
        lines = [[line for line in sheet if not line.isdigit()] for sheet in sheets]
        assert " ".join(map(" ".join, lines)).count(LAST_LINE) == reply.text.count(LAST_LINE) > 0, paper
        assert not headings & {sheet[-1] for sheet in lines}, paper
        assert lines[-1][-1] == "The End" != lines[-1][0], paper
    await inspect(page, "chronicle")
