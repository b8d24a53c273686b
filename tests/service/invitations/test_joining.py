"""Answering an invitation, and becoming one account by it."""

import pytest

from lamapost_service.accounts import addresses
from lamapost_service.inputs.sheets.address_lists import read_list
from lamapost_service.invitations.site import Newcomer, invite
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import answer, links, text
from tests.service.invitations.places import MARTA, OPEN, Place
from tests.service.web.surfing import Surfer, link


@pytest.fixture(params=["seat", "league", "site"])
def claimed(request, world, anna):
    """A player who has not confirmed her address, and an invitation to that address."""
    marta = world.player("M", email=MARTA)
    world.work()
    if request.param == "site":
        invite(world.site, [Newcomer(MARTA, name="Marta")], False, world.now)
    else:
        Place(anna, request.param == "league", {"email": MARTA, "name": "Marta"})
    return marta, world.mails(to=MARTA)[-1]


def link_in(mail):
    return next(url for url in links(mail) if "invitation/" in url or "/welcome/" in url)


def accounts(world):
    return len(world.dump()["players"])


def test_the_page_asks_before_it_makes_a_second_account(world, claimed, stranger):
    marta, mail = claimed
    before, page = accounts(world), stranger.open(link_in(mail))
    assert "has not confirmed it" in page.text
    login = stranger.open([each for each in page.links if each.startswith("/login")][-1])
    assert "Give the name" in login.text and "Name or mail address" not in login.text
    stranger.press("Sign in", login="M", password=PASSWORD)
    stranger.press("Join as M")
    assert addresses.owner(world.site, MARTA) == marta.id and accounts(world) == before


def test_whoever_only_claimed_an_address_gets_nothing_when_its_owner_joins(
    world, claimed, stranger
):
    pretender, mail = claimed
    stranger.open(link_in(mail))
    more = {"password": PASSWORD} if "/welcome/" in link_in(mail) else {}
    stranger.press("Make a new account", **more)
    assert addresses.owner(world.site, MARTA) not in (None, pretender.id)
    assert pretender.get("/games")["items"] == pretender.get("/leagues")["items"] == []


@pytest.mark.parametrize("is_hers", [True, False])
def test_joining_by_mail_asks_which_account_is_meant(world, claimed, is_hers):
    marta, mail = claimed
    before = accounts(world)
    (asked,) = answer(world, mail, "join")
    assert "has not confirmed it" in text(asked) and addresses.owner(world.site, MARTA) is None
    if is_hers:
        answer(world, world.mails("confirm")[0], "confirm")
    answer(world, asked, "join" if is_hers else "yes")
    assert (addresses.owner(world.site, MARTA) == marta.id) == is_hers
    assert accounts(world) == before + (not is_hers)


def test_the_api_makes_a_second_account_only_when_told_to(world, place):
    world.player("M", email=MARTA)
    made = place({"email": MARTA})
    *_, purpose, token = link_in(world.mails(made.kind)[0]).split("/")
    body = {"token": token, "accept": True}
    assert world.anyone.post(f"/{purpose}-answers", body, 409)["code"] == "email_taken"
    world.anyone.post(f"/{purpose}-answers", body | {"new_account": True})
    assert made.column("state") == ["joined"]


def test_someone_who_took_a_free_seat_does_not_end_with_two(world, anna):
    marta = world.player("M", email=MARTA)
    game = anna.create({"email": MARTA}, OPEN)
    marta.post(f"/games/{game}/join", {"invite_code": anna.view(game)["invite_code"]})
    surfer = Surfer(world).sign_in(marta)
    surfer.open(link_in(world.mails("invitation")[0]))
    surfer.press("Join as M")
    assert [seat["name"] for seat in anna.view(game)["seats"]] == ["anna", None, "M"]


def test_the_page_asks_for_a_name_that_is_missing_or_taken(world, place, stranger):
    made = place({"email": MARTA, "name": "Anna"})
    assert stranger.open(link_in(world.mails(made.kind)[0])).find("input", name="name", value="")
    stranger.press("join", 422)
    assert "already has that name" in stranger.press("join", 409, name="anna").text
    stranger.press("join", name="Marta")
    assert made.column("name") == ["Marta"]


def test_the_organiser_can_tell_whose_a_made_up_name_is(world, anna):
    league = Place(anna, True, {"email": MARTA}, {"email": "b@example.org", "name": "anna"})
    for mail in world.mails("league_invitation"):
        answer(world, mail, "join")
    assert league.column("invited_as") == [MARTA, "anna"]


def test_a_member_with_no_password_is_led_to_their_table_by_mail(world, anna, stranger):
    league = Place(anna, True, {"email": MARTA, "name": "Marta"}, {"player": "anna"})
    answer(world, world.mails("league_invitation")[0], "join")
    table = anna.post(f"{league.path}/start")["tables"][0]
    url = links(world.mails("league_stage", MARTA)[0])
    stranger.open(url := next(each for each in url if "/league-invitation/" in each))
    stranger.press("Mail me a sign-in link")
    stranger.open(next(each for each in links(world.mails("sign_in")[0]) if "/sign-in/" in each))
    assert stranger.press("Sign in").path == stranger.open(url).path == f"/matches/{table['match']}"


def test_a_declined_seat_is_not_offered_to_a_passer_by(world, anna, hide):
    game = anna.create(hide, visibility="public")
    hide.post(f"/games/{game}/decline")
    page = Surfer(world).sign_in(world.player("berta")).open(f"/games/{game}")
    assert "Declined seat" in page.text and "Join the game" not in page.text
    assert "Join the game" in Surfer(world).sign_in(hide).open(f"/games/{game}").text


def test_a_share_link_promises_no_account_where_sign_up_is_closed(make_world):
    world = make_world(sign_up="invitation")
    welcome = link(world, "welcome", address="anna@example.org").rpartition("/")[2]
    anna = world.client().sign_up("anna", welcome_token=welcome)
    game = anna.create(OPEN)
    assert "already have an account" in Surfer(world).sign_in(anna).open(f"/games/{game}").text
    page = Surfer(world).open(f"/games/{game}?invite_code={anna.view(game)['invite_code']}")
    assert "ask anna to invite your mail address" in page.text and "invites you" not in page.text


@pytest.mark.parametrize(
    ("typed", "people"),
    [
        ("a@x.org and b@x.org", [("", "a@x.org"), ("", "b@x.org")]),
        ("a@x.org, and b@x.org", [("", "a@x.org"), ("", "b@x.org")]),
        ("a@x.org i Núria <b@x.org>", [("", "a@x.org"), ("Núria", "b@x.org")]),
        ("a@x.org & hide", [("", "a@x.org"), ("hide", "")]),
        ("a@x.org, Andy <b@x.org>", [("", "a@x.org"), ("Andy", "b@x.org")]),
        ("a@x.org, Y Chen <b@x.org>", [("", "a@x.org"), ("Y Chen", "b@x.org")]),
    ],
)
def test_a_word_that_joins_two_people_is_nobodys_name(typed, people):
    assert read_list(typed) == people


def test_reading_the_rules_keeps_a_share_links_seat(anna, stranger):
    game = anna.create(OPEN)
    share = f"/games/{game}?invite_code={anna.view(game)['invite_code']}"
    rules = next(each for each in stranger.open(share).links if each.startswith("/rules"))
    assert share in stranger.open(rules).links
