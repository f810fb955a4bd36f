"""An export brings its own edition of the game's data, which the importing server must then be able to play by."""

import json

import pytest

from tests.support.fantastic_worlds import Campaign
from tests.trust.transferring import edition_in, export, rehashed, upload, with_edition


def table(book, id_):
    return next(each for each in book["tables"] if each["id"] == id_)


UNPLAYABLE = {
    "no price for a recruit": ("fantastic-worlds", lambda book: table(book, "prices")["rows"].pop()),
    "a gap in an injury table": ("fantastic-worlds", lambda book: table(book, "arms")["rows"].pop(1)),
    "a class left out": ("vsf-skirmish", lambda book: book["classes"].pop()),
    "a d6 of five faces": ("vsf-skirmish", lambda book: book["tables"]["locations"].pop()),
    "free armour": ("space-assassin", lambda book: book["wares"]["armor"].update(cost=0)),
    "a score left out": ("space-assassin", lambda book: book["scores"].pop("luck")),
    "a billion dice": ("space-assassin", lambda book: book["scores"]["skill"].update(dice=10**9)),
}


async def imported_with(club, game, change):
    document = json.loads(await export(await Campaign.begin(club, game=game)))
    change(book := edition_in(document))
    return await upload(club.organiser, club, json.dumps(rehashed(with_edition(document, book))).encode())


@pytest.mark.parametrize("way", UNPLAYABLE)
async def test_an_edition_that_cannot_be_played_by_is_refused(club, way):
    reply = await imported_with(club, *UNPLAYABLE[way])
    assert (reply.status_code, reply.json().get("code")) == (422, "audit-failed")


async def test_an_edition_with_other_numbers_is_accepted(club):
    reply = await imported_with(club, "space-assassin", lambda book: book.update(pep_pills=3))
    assert reply.status_code == 201
