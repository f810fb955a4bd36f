"""The chronicle: what it tells, to whom, and that users' text stays text in both formats."""

import string
from base64 import b64decode
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cliffhanger.chronicle import markdown
from tests.campaigns.test_finales import Serial
from tests.support.driver import User
from tests.support.fantastic_worlds import commander, down, ids, model, part
from tests.support.pictures import opened, photograph, upload
from tests.support.rounds import GAMES, Night
from tests.support.scene import headers_of
from tests.web.forms import become, visit
from tests.web.reading import words

FORMATS = ("html", "markdown")
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP = '*a* <script>b</script> [c](//d) ![e](f) `g` \\| ~~h~~ &amp; "> _i_ #'
BLOCKS = "# a\n===\n\n    b\n- c\n1. d\n2) e\n> f\n```\n| g |\n| - |\n\n[h]: i\n<div>\n---\\"


class Document(HTMLParser):
    """A chronicle as its reader gets it: its elements and its words."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(html)
        self.words = " ".join(self.text.split())

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    @property
    def tags(self):
        return [tag for tag, _ in self.elements]

    @property
    def pictures(self):
        found = [attributes["src"] for tag, attributes in self.elements if tag == "img"]
        return [opened(b64decode(each.removeprefix("data:image/jpeg;base64,"))).size for each in found]


async def chronicle(user, campaign, wanted, **query):
    path = f"/v1/{campaign.path}/chronicle"
    reply = await user.http.get(path, params={"format": wanted, **query}, headers=headers_of(user))
    assert (reply.status_code, reply.headers["content-type"]) == (200, f"text/{wanted}; charset=utf-8")
    return Document(reply.text if wanted == "html" else PARSER.render(reply.text))


async def play_season(campaign, name=None, prose=None):
    """Plays two games and finishes. Given a `name` and `prose`, it uses them wherever a user can write."""
    organiser, at = campaign.organiser, campaign.path
    await organiser.patch(at, {"name": name or "Peril on Mars"})
    moons = await organiser.post(f"{at}/storylines", {"name": name or "Moons", "synopsis": prose or "Two go dark."})
    rangers = await campaign.team(commander(name="Vera"), model("soldier", name=name or "Pip"), name=name or "Rangers")
    horde = await campaign.team(commander(name=name or "Baron"), name="Horde")
    (vera, pip), (baron,) = ids(rangers), ids(horde)
    dusk = await campaign.play(
        part(rangers, vera, {"id": pip, "state": "killed"}, victory=True),
        part(horde, takedowns=[{"id": pip, "by": baron}]),
        title=name or "Dusk",
        played_on="2020-03-09",
        storyline_id=moons["id"],
        write_up=prose or "The sun went out.",
    )
    await campaign.play(part(horde), title="Dawn", played_on="2020-03-02")
    for path, text in {
        f"{at}/description": "Mars needs heroes.",
        f"episodes/{dusk['id']}/write-ups/{rangers['id']}": "We meant to do that.",
        f"notes/{rangers['id']}": "Sworn to the stars.",
        f"notes/{vera}": "Never misses.",
        f"notes/{pip}": "He owed us money.",
    }.items():
        await organiser.put(path, {"text": prose or text})
    crown = await organiser.post(f"{at}/prizes", {"name": name or "The Crown", "description": prose or "It glows."})
    await organiser.put(f"prizes/{crown['id']}/stakes", {"episode_id": dusk["id"]})
    for shown in (rangers["id"], pip, baron):
        await upload(organiser, shown, photograph(size=(800, 600)))
    await organiser.post(f"storylines/{moons['id']}/finish", {})
    await organiser.post(f"{at}/finish", {})
    await organiser.post(f"{at}/honours", {"title": name or "Best painted", "recipient_id": baron, "detail": name})


@pytest.mark.parametrize("wanted", FORMATS)
async def test_the_table_shows_a_bye_since_its_points_are_in_no_game(club, wanted):
    night = await Night.set(club, teams=3)
    (table,) = (await night.seat(night.teams[:2], byes=night.teams[2:]))["tables"]
    await night.report(table)
    await night.organiser.post(f"{night.path}/close", {})

    assert "1 bye" in (await chronicle(night.organiser, night.campaign, wanted)).words


async def test_the_story_outlives_a_foe_that_the_gamemaster_has_since_replaced(campaign, http):
    rangers = await campaign.team(commander(name="Vera"), model("soldier", name="Pip"))
    beasts = await campaign.team(commander(name="Brute"), name="Beasts", kind="gamemaster")
    (vera, pip), (brute,) = ids(rangers), ids(beasts)
    game = await campaign.play(
        part(rangers, vera, {"id": pip, "state": "killed"}, takedowns=[{"id": brute, "by": pip}]),
        part(beasts, down(brute), takedowns=[{"id": pip, "by": brute}]),
    )
    await campaign.organiser.patch(f"teams/{beasts['id']}", {"characters": [commander(name="Ogre")]})
    await campaign.organiser.post(f"{campaign.path}/finish", {})
    become(http, campaign.organiser)

    assert "taken down by Beasts" in (await chronicle(campaign.organiser, campaign, "html")).words
    assert "Took down a model. Taken down by a model of Beasts" in words(await visit(http, f"/characters/{pip}"))
    for page in ("", "/report", "/amend", "/review"):
        assert (await visit(http, f"/episodes/{game['id']}{page}")).is_success, page
    assert f"/characters/{brute}" not in (await visit(http, f"/episodes/{game['id']}")).text


@pytest.mark.database
@pytest.mark.parametrize("wanted", FORMATS)
async def test_a_season_is_told_in_order_with_its_pictures_inside(campaign, wanted):
    await play_season(campaign)

    told = await chronicle(campaign.organiser, campaign, wanted)

    rest = told.words
    for passage in (
        "Peril on Mars",
        "2 chapters · 2 Mar 2020 to 9 Mar 2020",
        "Peril on Mars ends in victory for Rangers!",
        "Mars needs heroes.",
        "The final table",
        "The race",
        "Best painted",
        "The Crown Held by Rangers. It glows.",
        "Two go dark. Moons ends in victory for Rangers!",
        "Dawn",
        "Horde took the field. There was no victor.",
        "Dusk",
        "Rangers and Horde took the field. Victory went to Rangers. The sun went out.",
        "As told by Rangers",
        "We meant to do that.",
        "The Crown went to Rangers.",
        "Here fell Pip of Rangers.",
        "Sworn to the stars. With Vera and Pip.",
        "Never misses.",
        "Pip of Rangers",
        "Fell in Dusk, taken down by Baron of Horde.",
        "He owed us money.",
        "The End",
    ):
        assert passage in rest
        rest = rest.partition(passage)[2]
    assert told.pictures == [(800, 600), (400, 300), (400, 300)]
    addresses = [value for _, each in told.elements for name, value in each.items() if name in ("src", "href")]
    assert all(address.startswith("data:") for address in addresses)
    assert (await chronicle(campaign.organiser, campaign, wanted, pictures=False)).pictures == []


async def test_what_is_erased_leaves_the_next_chronicle(campaign):
    team, organiser = await campaign.team(), campaign.organiser
    await upload(organiser, team["id"], photograph())
    await organiser.put(f"notes/{team['id']}", {"text": "A regret"})
    before = await chronicle(organiser, campaign, "html")

    await organiser.put(f"notes/{team['id']}", {"text": ""})
    await organiser.http.delete(f"/v1/pictures/{team['id']}", headers=headers_of(organiser))

    after = await chronicle(organiser, campaign, "html")
    assert [("A regret" in each.words, len(each.pictures)) for each in (before, after)] == [(True, 1), (False, 0)]


async def test_users_markup_adds_no_element_and_loses_no_character(club, campaign):
    plain = await type(campaign).begin(club)
    await play_season(plain, "Name", "a\nb\n\nc\nd\ne\nf\ng\nh\ni\nj\n\nk\nl\nm")
    await play_season(campaign, MARKUP, BLOCKS)

    for wanted in FORMATS:
        expected, told = [await chronicle(club.organiser, each, wanted) for each in (plain, campaign)]

        assert told.tags == expected.tags
        assert "script" not in told.tags
        names = expected.words.count("Name") - told.words.count("Name")
        assert told.words.count(MARKUP) == names > 10
        assert told.words.count(" ".join(BLOCKS.split())) == expected.words.count("a b c d e f g h i j k l m") > 1


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(string.punctuation + "a1 \t\r\n\u00a0\u2028", min_size=1).filter(str.strip))
def test_any_text_comes_back_from_a_markdown_parser(text):
    line, words = markdown.inline(text), " ".join(text.split())

    for template, tags in [("# {}", ["h1"]), ("- **{}** ", ["ul", "li", "strong"]), ("*{}*", ["p", "em"])]:
        parsed = Document(PARSER.render(template.format(line)))
        assert (parsed.tags, parsed.words) == (tags, words)
    assert Document(PARSER.render(f"| {line} |\n| - |")).words == words
    paragraphs = Document(PARSER.render(markdown.prose(text)))
    assert set(paragraphs.tags) <= {"p", "br"}
    assert paragraphs.words == words


@pytest.mark.parametrize("game", GAMES)
async def test_a_share_token_sees_no_persons_name(club, http, game):
    night = (await Serial.play(club, game)).night
    await night.organiser.patch(f"members/{night.player.id}", {"name": "Wilhelmina"})
    share = User(http, (await night.organiser.post(f"{night.campaign.path}/shares"))["token"])

    for wanted in FORMATS:
        member, stranger = [(await chronicle(user, night.campaign, wanted)).words for user in (night.player, share)]

        assert "Played by Wilhelmina." in member
        assert "Victory went to B." in stranger
        assert "To be continued" in stranger
        assert not any(name in stranger for name in ("Wilhelmina", "Organiser"))


async def test_a_campaign_with_nothing_in_it_has_a_chronicle(campaign):
    for wanted in FORMATS:
        assert "No game has been played yet." in (await chronicle(campaign.organiser, campaign, wanted)).words


async def test_the_campaigns_page_leads_to_each_form_of_it(campaign, http):
    await upload(campaign.organiser, (await campaign.team())["id"], photograph())
    become(http, campaign.organiser)
    at = f"/{campaign.path}/chronicle"

    assert f'href="{at}"' in (await visit(http, f"/{campaign.path}")).text
    links = [each["href"] for tag, each in Document((await visit(http, at)).text).elements if tag == "a"]
    replies = [await visit(http, link) for link in links if link.startswith(f"{at}.")]

    assert [
        (each.headers["content-type"].split(";")[0], "content-disposition" in each.headers, "image/jpeg" in each.text)
        for each in replies
    ] == [
        ("text/html", False, True),
        ("text/html", True, True),
        ("text/plain", False, False),
        ("text/markdown", True, True),
    ]
    assert "img-src data:" in replies[0].headers["content-security-policy"]
