"""Photographs: what is made of a file, who may change one, and how they travel."""

import struct
import zlib
from base64 import b64encode

import pytest
from PIL import ExifTags, Image, ImageCms
from PIL.PngImagePlugin import PngInfo

from cliffhanger.core.faults import Refusal
from cliffhanger.core.pictures import clean_picture
from tests.support.fantastic_worlds import Campaign, commander, ids
from tests.support.pictures import opened, photograph, saved, upload
from tests.support.scene import headers_of
from tests.trust.correcting import reverse

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def near(colour):
    return pytest.approx(colour, abs=6)


def cleaned(content):
    return opened(clean_picture(content).jpeg_bytes)


def png_claiming(width, height):
    png = saved(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def test_a_phones_photograph_is_turned_upright_and_scaled_down():
    sideways = Image.new("RGB", (4032, 3024), BLUE)
    sideways.paste(RED, (0, 0, 2016, 3024))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # The stored left edge is the top.

    upright = cleaned(saved(sideways, exif=exif))

    assert upright.size == (750, 1000)
    assert [upright.getpixel((375, y)) for y in (100, 900)] == [near(RED), near(BLUE)]


def test_a_tag_of_the_wrong_type_does_not_stop_a_photograph_from_being_turned():
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 8, ExifTags.Base.Make: "Acme"})
    as_resolution = exif.tobytes().replace(b"\x01\x0f", b"\x01\x1a")

    assert cleaned(saved(Image.new("RGB", (40, 30)), exif=as_resolution)).size == (30, 40)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_nothing_but_the_pixels_is_kept(kind):
    exif, text = Image.Exif(), PngInfo()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "secret place"
    text.add_text("comment", "secret text")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    metadata = {"exif": exif.tobytes(), "xmp": b"secret", "comment": "secret", "pnginfo": text, "icc_profile": profile}
    sent = saved(Image.new("RGB", (40, 30), RED), kind, **metadata)

    kept = clean_picture(sent + b"secret tail").jpeg_bytes

    assert b"secret place" in sent
    assert b"secret" not in kept
    assert [marker for marker, _ in opened(kept).applist] == ["APP0"]
    assert (opened(kept).size, opened(kept).getpixel((9, 9))) == ((40, 30), near(RED))


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "shown"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", WHITE),
        ("I;16", 0x8000, "PNG", (128, 128, 128)),
        ("P", RED, "PNG", RED),
        ("L", 50, "JPEG", (50, 50, 50)),
        ("CMYK", (0, 255, 255, 0), "JPEG", RED),
    ],
)
def test_each_kind_of_pixel_keeps_its_look(mode, colour, kind, shown):
    assert cleaned(saved(Image.new(mode, (16, 16), colour), kind)).getpixel((8, 8)) == near(shown)


@pytest.mark.parametrize(
    ("content", "code", "reason"),
    [
        (b"", "not-a-picture", "empty"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not-a-picture", "not a JPEG, PNG or WebP"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "not-a-picture", "not a JPEG, PNG or WebP"),
        (saved(Image.new("L", (9, 9)), "GIF"), "not-a-picture", "not a JPEG, PNG or WebP"),
        (saved(Image.linear_gradient("L"))[:-400], "not-a-picture", "cut short"),
        (png_claiming(5_001, 5_000), "picture-too-large", "5,001 by 5,000"),
        (png_claiming(60_000, 60_000), "picture-too-large", "far more"),
    ],
    ids=["empty", "svg", "heic", "gif", "cut", "large", "vast"],
)
def test_anything_else_is_refused_with_the_reason(content, code, reason):
    with pytest.raises(Refusal) as raised:
        clean_picture(content)

    [fault] = raised.value.faults
    assert (fault.code, reason in fault.detail) == (code, True)


async def colour_of(user, picture_id):
    reply = await user.send("GET", f"pictures/{picture_id}")
    return opened(reply.content).getpixel((9, 9)) if reply.is_success else reply.status_code


async def pictured(campaign, **filters):
    return [each["id"] for each in await campaign.organiser.items(f"{campaign.path}/pictures", **filters)]


@pytest.mark.database
async def test_a_player_replaces_a_photograph_and_an_organiser_removes_it(club, campaign):
    player = await club.member()
    team, other = await campaign.team(player_id=player.id), await campaign.team()
    model = ids(team)[0]
    await upload(club.organiser, other["id"], photograph())

    first = (await upload(player, model, photograph("red"))).json()
    assert (first["team_id"], first["width"], await colour_of(player, model)) == (team["id"], 40, near(RED))
    form = {"file": ("a.jpg", photograph("blue"))}
    await player.http.put(f"/v1/pictures/{model}", files=form, headers=headers_of(player))
    assert (await upload(player, model, b"words")).status_code == 422
    assert await colour_of(player, model) == near(BLUE)
    assert await pictured(campaign, team_id=team["id"]) == [model]

    await club.organiser.patch(campaign.path, {"status": "retired"})
    assert (await upload(player, model, photograph())).json()["code"] == "campaign-retired"
    assert (await club.organiser.send("DELETE", f"pictures/{model}")).is_success
    assert (await colour_of(player, model), await pictured(campaign)) == (404, [other["id"]])


async def test_only_a_team_or_a_model_has_a_photograph(campaign):
    episode = await campaign.episode(await campaign.team())

    for id_ in (episode["id"], campaign.id, f"{campaign.id}-999"):
        assert (await upload(campaign.organiser, id_, photograph())).status_code == 404


async def test_a_photograph_goes_and_comes_back_with_its_team(campaign):
    team = await campaign.team()
    await upload(campaign.organiser, team["id"], photograph())

    undone = await reverse(campaign, team["seq"])
    assert (await colour_of(campaign.organiser, team["id"]), await pictured(campaign)) == (404, [])
    assert "attachments" not in await campaign.organiser.get(f"{campaign.path}/export")

    await reverse(campaign, undone["seq"])
    assert await colour_of(campaign.organiser, team["id"]) == near(RED)


async def test_an_organiser_removes_the_photograph_of_an_undone_team(club, campaign):
    player = await club.member()
    team = await campaign.team(player_id=player.id)
    await upload(player, team["id"], photograph())
    undone = await reverse(campaign, team["seq"])

    replies = [await user.send("DELETE", f"pictures/{team['id']}") for user in (player, club.organiser)]

    assert [reply.status_code for reply in replies] == [404, 200]
    await reverse(campaign, undone["seq"])
    assert await pictured(campaign) == []


async def test_a_full_campaign_takes_a_replacement_and_gives_up_only_what_was_undone(campaign, monkeypatch):
    monkeypatch.setattr("cliffhanger.campaigns.write.pictures.MAX_PICTURES", 1)
    first, second = await campaign.team(), await campaign.team()
    for colour in ("red", "blue"):
        assert (await upload(campaign.organiser, first["id"], photograph(colour))).is_success

    assert (await upload(campaign.organiser, second["id"], photograph())).json()["code"] == "limit-reached"
    assert await pictured(campaign) == [first["id"]]

    await reverse(campaign, first["seq"])
    assert (await upload(campaign.organiser, second["id"], photograph())).is_success


async def test_a_replacement_that_does_not_fit_leaves_the_old_photograph(campaign, monkeypatch):
    team = await campaign.team()
    await upload(campaign.organiser, team["id"], photograph("red"))
    monkeypatch.setattr("cliffhanger.campaigns.write.pictures.MAX_CAMPAIGN_MIB", 0)

    assert (await upload(campaign.organiser, team["id"], photograph("blue"))).json()["code"] == "limit-reached"
    assert await colour_of(campaign.organiser, team["id"]) == near(RED)


@pytest.mark.database
async def test_an_import_brings_the_photographs_and_checks_them_again(club, campaign):
    organiser, imports = club.organiser, f"clubs/{club.id}/imports"
    model = ids(await campaign.team())[0]
    await upload(organiser, model, photograph("blue"))
    export = await organiser.get(f"{campaign.path}/export")
    [picture] = export["attachments"]["pictures"]

    def holding(content):
        return picture | {"jpeg": b64encode(content).decode()}

    async def imported(document):
        return model.replace(campaign.id, (await organiser.post(imports, document))["id"])

    assert await colour_of(organiser, await imported(export)) == near(BLUE)
    with_a_tail = await imported(export | {"attachments": {"pictures": [holding(photograph() + b"<script>")]}})
    assert b"<script>" not in (await organiser.send("GET", f"pictures/{with_a_tail}")).content
    for pictures, reason in [
        ([holding(b"<html>")], "not a JPEG"),
        ([holding(photograph(size=(1_001, 1)))], "1,001 by 1"),
        ([picture | {"jpeg": "é"}], "base64"),
        ([picture | {"number": 10**30}], "no team or model"),
        ([picture, picture], "already has"),
    ]:
        problem = await organiser.refused(imports, export | {"attachments": {"pictures": pictures}})
        assert (problem["code"], reason in problem["detail"]) == ("audit-failed", True)


async def test_an_import_is_held_to_the_limit_on_all_its_photographs_together(club, campaign, monkeypatch):
    organiser, imports, team = club.organiser, f"clubs/{club.id}/imports", await campaign.team()
    one_and_a_half = len(clean_picture(photograph()).jpeg_bytes) * 3 // 2
    monkeypatch.setattr("cliffhanger.campaigns.audit.attachments._MAX_PICTURE_BYTES", one_and_a_half)

    await upload(organiser, team["id"], photograph())
    await organiser.post(imports, await organiser.get(f"{campaign.path}/export"))
    await upload(organiser, ids(team)[0], photograph())
    problem = await organiser.refused(imports, await organiser.get(f"{campaign.path}/export"))

    assert (problem["code"], "32 MiB" in problem["detail"]) == ("audit-failed", True)


async def test_photographs_follow_a_team_into_another_campaign(club, campaign):
    organiser, later = club.organiser, await Campaign.begin(club)
    team = await campaign.team(
        commander(), {"name": "Gone", "archetype": "soldier"}, {"name": "Pip", "archetype": "soldier"}
    )
    _, gone, pip = ids(team)
    for id_, colour in ((team["id"], "red"), (gone, "white"), (pip, "blue")):
        await upload(organiser, id_, photograph(colour))
    await organiser.patch(f"characters/{gone}", {"status": "retired"})

    await organiser.post(f"{later.path}/carry-overs", {"team_id": team["id"]}, preview=True)
    copy = await organiser.post(f"{later.path}/carry-overs", {"team_id": team["id"]})

    assert [await colour_of(organiser, id_) for id_ in (copy["id"], *ids(copy))] == [near(RED), 404, near(BLUE)]
    sequel = await organiser.post(f"{campaign.path}/sequels", {"name": "Part Two", "team_ids": [team["id"]]})
    (copy,) = await organiser.items(f"campaigns/{sequel['id']}/teams")
    assert [await colour_of(organiser, id_) for id_ in (copy["id"], *ids(copy))] == [near(RED), 404, near(BLUE)]


async def test_a_sequel_whose_photographs_do_not_fit_is_refused(campaign, monkeypatch):
    for team in [await campaign.team() for _ in range(3)]:
        await upload(campaign.organiser, team["id"], photograph())
    monkeypatch.setattr("cliffhanger.campaigns.write.pictures.MAX_PICTURES", 1)

    refused = await campaign.organiser.refused(f"{campaign.path}/sequels", {"name": "Part Two"})

    assert refused["codes"] == ["limit-reached"]
