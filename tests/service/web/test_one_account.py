"""One person has one account, cannot lock themselves out of it, and invites whom they typed."""

import pytest

from lamapost_service.accounts import addresses, profiles
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import links
from tests.service.web.surfing import Surfer, link

MARTA = "marta@example.org"


@pytest.fixture
def table(hide):
    return hide.create({"email": MARTA, "name": "Marta"})


@pytest.fixture
def invitation(world, table):
    return link(world, "invitation", game_id=table, address=MARTA)


@pytest.fixture
def guest(world, invitation, stranger):
    """A browser in which a guest with no password has joined, and then signed in by mail."""
    stranger.open(invitation)
    assert "Open the table" not in stranger.press("join").text
    stranger.press("Mail me a sign-in link")
    (mail,) = world.mails("sign_in", MARTA)
    stranger.open(next(each for each in links(mail) if "/sign-in/" in each))
    stranger.press("Sign in")
    return stranger


def test_an_invitation_seats_who_is_signed_in_and_confirms_their_address(world, table, invitation):
    marta = world.player("M", email=MARTA)
    surfer = Surfer(world).sign_in(marta)
    before = world.dump()
    surfer.open(invitation)
    assert world.dump() == before
    assert surfer.press("Join as M").path == f"/games/{table}"
    assert marta.view(table)["status"] == "active" and marta.get("/me")["email_confirmed"]
    assert len(world.dump()["players"]) == len(before["players"])


def test_signing_in_on_the_way_keeps_the_invitation(world, anna, table, invitation, stranger):
    (login, *_) = (each for each in stranger.open(invitation).links if each.startswith("/login"))
    stranger.open(login)
    stranger.press("Sign in", login="anna", password=PASSWORD)
    stranger.press("Join as anna")
    assert anna.view(table)["you"]["seat"] == 1
    assert addresses.owner(world.site, MARTA) is None
    assert stranger.open(invitation).path == f"/games/{table}"


def test_an_invited_address_is_added_only_with_the_password(world, anna, table, invitation, surfer):
    surfer.open(invitation)
    surfer.press("join", 403, add_address="on", current_password="a wrong one")
    surfer.press("join", 403, csrf_token="")
    anna.get(f"/games/{table}", 404)
    surfer.press("join", add_address="on", current_password=PASSWORD)
    assert addresses.owner(world.site, MARTA) == anna.id


@pytest.mark.parametrize("name", ["anna", "marta"])
def test_another_accounts_invitation_asks_who_joins(world, hide, table, invitation, surfer, name):
    marta = world.player("marta", mail=True)
    assert "is for marta, but you are signed in as anna" in surfer.open(invitation).text
    surfer.press(f"Join as {name}")
    assert hide.view(table)["seats"][1]["name"] == name
    assert addresses.owner(world.site, MARTA) == marta.id


def test_a_passed_on_invitation_seats_nobody_whom_the_host_blocked(anna, hide, invitation, surfer):
    hide.put(f"/me/blocks/{anna.id}", status=204)
    surfer.open(invitation)
    assert "cannot join" in surfer.press("join", 403).text


def test_a_guest_keeps_their_name_and_gets_their_browsers_zone(world, invitation, stranger):
    stranger.open(invitation)
    stranger.press("join", timezone="Asia/Tokyo")
    me = profiles.me(world.site, addresses.owner(world.site, MARTA), world.now)
    assert (me["name"], me["timezone"]) == ("Marta", "Asia/Tokyo")


def test_a_guests_sign_in_link_leads_to_their_table(table, invitation, guest):
    assert guest.page.path == f"/games/{table}"
    assert "Open the table" in guest.open(invitation).text


def test_the_only_way_to_sign_in_cannot_be_removed(world, guest):
    guest.open("/settings/mail")
    page = guest.press("Save", 422, form="main_address", email="")
    assert "only way to sign in" in page.text and addresses.owner(world.site, MARTA)


def test_signing_out_with_no_way_back_says_so_first(world, guest):
    assert "could not sign in again" not in guest.open("/").text
    addresses.mute(world.site, MARTA, "bounced", world.now)
    assert "could not sign in again" in guest.open("/").text
    assert "Signed in as" not in guest.press("Sign out for good").text


def test_an_address_that_awaits_confirmation_is_mentioned_and_mailed_again(world, hide):
    marta = world.player("M", email=MARTA)
    surfer = Surfer(world).sign_in(marta)
    for path in ("/", "/games/new", f"/games/{world.game(marta, hide)}"):
        assert f"{MARTA} awaits confirmation" in surfer.open(path).text
    surfer.press("Mail the link again")
    assert len(world.mails("confirm", MARTA)) == 2
    addresses.adopt(world.site, marta.id, MARTA, world.now)
    assert "awaits confirmation" not in surfer.open("/").text


def test_everyone_in_a_field_is_invited_with_their_name_and_language(world, anna, hide, surfer):
    world.player("Puig, Núria")
    surfer.open("/games/new")
    rows = {
        "friend1": "B <b@example.org>, C <c@example.org>, hide",
        "locale1": "ja",
        **{"seat2": "friend", "friend2": "D <d@example.org>", "locale2": "ca"},
        **{"seat3": "friend", "friend3": "Puig, Núria"},
    }
    view = anna.get(surfer.press("Create the game", kind="classic", **rows).path)
    assert [s["name"] for s in view["seats"]] == ["anna", "B", "C", "hide", "D", "Puig, Núria"]
    mails = [world.mails("invitation", f"{each}@example.org")[0] for each in "bcd"]
    assert [mail["Content-Language"] for mail in mails] == ["ja", "ja", "ca"]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("c@example.org, d@", "“d@”: This is not a mail address"),
        ("nobody", "“nobody”: Nobody here is called"),
        ("B@example.org", "“B@example.org”: Each person can have only one seat"),
    ],
)
def test_an_error_names_its_row(surfer, text, error):
    surfer.open("/games/new")
    rows = {"friend1": "a@example.org b@example.org", "seat3": "friend", "friend3": text}
    page = surfer.press("Create the game", 422, **rows)
    assert f"Opponent 3, {error}" in page.text
    assert page.find("input", name="friend3", value=text, **{"aria-invalid": "true"})
