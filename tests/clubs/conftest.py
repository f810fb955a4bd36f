import pytest

from tests.clubs.people import Person, found_club
from tests.support.application import ADMIN_TOKEN


@pytest.fixture
def admin(http):
    return Person(http, ADMIN_TOKEN)


@pytest.fixture
def stranger(http):
    return Person(http)


@pytest.fixture
async def club(admin):
    return await found_club(admin, "Thursday Night Serials")


@pytest.fixture
async def rival(admin):
    return await found_club(admin, "Sunday Matinee")


@pytest.fixture
async def invite(club):
    return await club.organiser.create(f"{club.path}/invites")
