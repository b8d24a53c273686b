import pytest

from lamapost_service.common.times import DAY
from lamapost_service.moderation import operators
from tests.clients import PASSWORD
from tests.service.web.surfing import Surfer

NEWCOMER = {"name": "Rosa", "password": PASSWORD, "email": "rosa@example.org"}


def test_the_link_makes_an_account_and_an_operator_once_on_an_empty_closed_site(make_world):
    world = make_world(sign_up="invitation")
    link, rosa, late = operators.first_link(world.site, world.now), Surfer(world), Surfer(world)
    late.open(link)
    rosa.open(link)
    assert "8 to 128" in rosa.press("Become the operator", 422, **NEWCOMER | {"password": "x"}).text
    assert rosa.press("Become the operator", None, **NEWCOMER).path == "/admin"
    assert operators.exist(world.site) and world.mails("confirm", "rosa@example.org")
    before = world.dump()
    late.press("Become the operator", 404, **NEWCOMER | {"name": "Late"})
    assert world.dump() == before
    assert operators.first_link(world.site, world.now) is None


@pytest.mark.slow
def test_a_player_who_is_signed_in_keeps_their_account(world, anna):
    surfer = Surfer(world).sign_in(anna)
    surfer.open(operators.first_link(world.site, world.now))
    surfer.press("Make anna the operator", None)
    assert anna.get("/me")["operator"]


@pytest.mark.parametrize("end", ["newer link", "promotion", "week"])
@pytest.mark.slow
def test_what_ends_the_link(world, anna, end):
    link = operators.first_link(world.site, world.now)
    if end == "newer link":
        operators.first_link(world.site, world.now)
    elif end == "promotion":
        operators.set_operator(world.site, anna.id, True, world.now)
    else:
        world.now += 7 * DAY
    Surfer(world).open(link, 404)
