"""What seats, leagues and the site share: one account, honest lists, reminders and corrections."""

import pytest

from lamapost_service.accounts import addresses
from lamapost_service.inputs.sheets.address_lists import read_list
from lamapost_service.invitations.site import Newcomer, invite
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import answer, links, text
from tests.service.web.surfing import Surfer, link
from tests.smtp_servers import Picky

MARTA = "marta@example.org"
OPEN = {"open": True}


class Place:
    """A waiting table or league, with the organiser's calls about its entries."""

    def __init__(self, organiser, is_league, *people):
        self.organiser, self.is_league = organiser, is_league
        if is_league:
            made = organiser.post("/leagues", {"name": "Club", "members": people})
            self.path, self.kind = f"/leagues/{made['id']}", "league_invitation"
        else:
            self.path, self.kind = f"/games/{organiser.create(*people, OPEN)}", "invitation"

    def entries(self):
        if self.is_league:
            return self.organiser.get(f"{self.path}/members")["items"]
        return self.organiser.get(f"{self.path}/seats")["items"][1:-1]

    def column(self, name):
        return [each[name] for each in self.entries()]

    def entry(self, index):
        own = self.entries()[index]
        return (
            f"{self.path}/members/{own['id']}"
            if self.is_league
            else f"{self.path}/seats/{own['seat']}"
        )

    def remind(self, index, status=202):
        return self.organiser.post(f"{self.entry(index)}/remind", status=status)

    def page(self, world):
        surfer = Surfer(world).sign_in(self.organiser)
        surfer.open(f"{self.path}/members" if self.is_league else self.path)
        return surfer


@pytest.fixture(params=[False, True], ids=["seat", "league"])
def place(request, anna):
    return lambda *people, by=anna: Place(by, request.param, *people)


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


def test_who_cannot_be_mailed_is_shown_and_not_reminded(world, hide, place):
    world.player("offline")
    hide.patch("/me", {"mail": "none"})
    made = place(
        {"email": MARTA}, {"player": "offline"}, {"player": "hide"}, {"email": "b@example.org"}
    )
    world.work()
    addresses.mute(world.site, MARTA, "bounced", world.now)
    assert made.column("unreachable") == [True, True, True, False]
    assert made.page(world).page.text.count("not reached by mail") == 3
    assert "came back" in made.remind(0, 409)["detail"]
    assert made.remind(1, 409)["code"] == made.remind(2, 409)["code"] == "unreachable"
    made.page(world).press("Remind")
    assert [mail["To"] for mail in world.mails(made.kind)][2:] == ["b@example.org"]


@pytest.mark.parametrize("to_league", [False, True])
@pytest.mark.parametrize("reply", ["552 5.2.2 The recipient is over quota", "550 No such user"])
def test_an_invitation_that_the_mail_server_refuses_is_unreachable(make_world, to_league, reply):
    with Picky(RCPT=reply) as server:
        world = make_world(smtp_url=server.url)
        made = Place(world.player("anna"), to_league, {"email": MARTA})
        assert made.column("unreachable") == [False]
        world.work()
    assert made.column("unreachable") == [True] and "address" in made.remind(0, 409)["detail"]


def test_the_page_promises_no_mail_that_cannot_go(world, anna):
    addresses.mute(world.site, MARTA, "unsubscribed", world.now)
    surfer = Place(anna, True).page(world)
    for address, is_sent in (("b@example.org", True), (MARTA, False)):
        surfer.press("Read the list", pasted=address)
        assert ("on their way" in surfer.press("Send the invitations").text) == is_sent
    assert "Marta <marta@example.org>" in surfer.page.text


@pytest.mark.parametrize("block_first", [True, False])
def test_a_block_looks_like_an_unanswered_invitation(world, anna, hide, place, block_first):
    unanswered = place({"player": "hide"})
    if block_first:
        hide.put(f"/me/blocks/{anna.id}")
    made, mails = place({"player": "hide"}), len(world.mails())
    seen = anna.get(unanswered.path).get("seats")
    hide.put(f"/me/blocks/{anna.id}")
    made.remind(0)
    assert len(world.mails()) == mails
    assert [(e["name"], e["state"], e["unreachable"]) for e in made.entries()] == [
        ("hide", "invited", False)
    ]
    assert anna.get(made.path).get("seats") == seen
    assert made.is_league or seen[1]["player_id"] == hide.id
    assert hide.get("/games")["items"] == hide.get("/leagues")["items"] == []


def test_someone_invited_both_ways_is_mailed_once_and_keeps_both_rows(world, hide, place):
    made = place({"player": "hide"}, {"email": hide.email})
    assert len(world.mails(made.kind)) == 1 and made.column("unreachable") == [False, False]
    hide.post(f"{made.path}/decline")
    assert made.column("state") == ["declined", "invited"]


def test_a_second_seat_that_is_freed_is_not_called_given_up(world, hide):
    marta = world.player("marta", mail=True)
    hide.post(f"/games/{marta.create(hide, {'email': hide.email})}/join")
    assert "no longer held" in text(world.mails("declined")[0])


@pytest.mark.parametrize("second", ["hide@example.org", "nobody@example.org"])
@pytest.mark.parametrize("to_league", [False, True])
def test_the_count_of_held_mail_ties_no_address_to_a_name(make_world, second, to_league):
    world = make_world(rate_limits="on")
    newcomer, _ = world.player("newcomer"), world.player("hide", mail=True)
    Place(newcomer, True, *({"email": f"g{n}@example.org"} for n in range(8)))
    world.work()
    Place(newcomer, to_league, {"player": "hide"}, {"email": second})
    world.work()
    last = Place(newcomer, to_league, {"email": MARTA})
    world.work()
    assert last.column("held") == [True] and "runs this site" in last.remind(0, 409)["detail"]


def test_a_name_or_language_is_corrected_and_the_link_still_works(world, anna, place):
    made = place({"email": MARTA, "name": "Mrata"})
    (mail,) = world.mails(made.kind)
    button = "Correct the invitation" if made.is_league else "Change the seat"
    made.page(world).press(button, friend1=f"Marta <{MARTA}>", locale1="ca")
    (done,) = answer(world, mail, "join")
    assert made.column("name") == ["Marta"] and done["Content-Language"] == "ca"


def test_a_correction_keeps_what_is_left_out_and_replaces_only_when_told(world, hide, place):
    made = place({"email": MARTA, "name": "Puig, M", "locale": "ca"})
    button = "Correct the invitation" if made.is_league else "Change the seat"
    surfer = made.page(world)
    assert surfer.page.find("input", value=f'"Puig, M" <{MARTA}>')
    for typed, name, email in [
        ({}, "Puig, M", MARTA),
        ({"friend1": "Hide"}, "Hide", MARTA),
        ({"friend1": "b@example.org"}, "Hide", "b@example.org"),
        ({"friend1": "Hide", "someone_else": "on"}, "hide", None),
    ]:
        surfer.press(button, **typed)
        assert (made.column("name"), made.column("email")) == ([name], [email])
        world.work()
    assert world.mails(made.kind, "b@example.org")[0]["Content-Language"] == "ca"
    assert "tick the box" in surfer.press(button, 422, friend1="anna").text


@pytest.mark.parametrize("to_league", [False, True])
def test_reminding_both_rows_of_one_person_mails_them_once(make_world, to_league):
    world = make_world(rate_limits="on")
    anna, hide = (world.player(name, mail=True) for name in ("anna", "hide"))
    made = Place(anna, to_league, {"player": "hide"}, {"email": hide.email})
    world.work()
    made.remind(1)
    made.remind(0)
    assert len(world.mails(made.kind)) == 2


def test_a_claim_to_someone_elses_address_can_be_dropped_at_home(world):
    surfer = Surfer(world).sign_in(world.player("M", email=MARTA))
    addresses.adopt(world.site, world.player("other").id, MARTA, world.now)
    surfer.open("/")
    assert "another account" not in surfer.press("Mail the link again").text
    mail = world.mails("confirm", MARTA)[-1]
    for each in (mail, *answer(world, mail, "confirm")):
        assert "sign in as “M”" in text(each) and "If that is you" not in text(each)
    surfer.open("/")
    surfer.press("Remove this address")
    assert "awaits confirmation" not in surfer.open("/").text


def test_a_second_reminder_is_refused_in_round_words(make_world):
    world = make_world(rate_limits="on")
    surfer = Place(world.player("berta", mail=True), True, {"email": MARTA}).page(world)
    surfer.press("Remind")
    assert "Try again in 1 hour." in surfer.press("Remind", 429).text


def test_whoever_is_replaced_is_told_and_the_new_address_is_invited(world, anna, hide, place):
    made = place({"email": MARTA, "locale": "ca"}, {"player": "hide"})
    world.work()
    for index in (0, 1):
        anna.put(made.entry(index), {"email": f"new{index}@example.org"})
    told = {mail["To"]: mail["Content-Language"] for mail in world.mails("withdrawn")}
    assert told == {MARTA: "ca", hide.email: "en"}
    assert made.column("email") == ["new0@example.org", "new1@example.org"]
    assert len(world.mails(made.kind)) == 4


def test_a_correction_is_refused_if_its_friend_has_joined_meanwhile(world, hide, place):
    made = place({"player": "hide"}, {"email": MARTA})
    surfer = made.page(world)
    hide.post(f"{made.path}/join")
    button = "Correct the invitation" if made.is_league else "Change the seat"
    assert "meantime" in surfer.press(button, 409, friend1="b@example.org").text
    assert made.column("state") == ["joined", "invited"]


def test_those_still_invited_hear_once_that_it_is_cancelled(world, anna, hide, place):
    made = place({"email": MARTA}, {"player": "hide"}, {"email": hide.email})
    before = len(world.mails())
    anna.post(f"{made.path}/cancel")
    told = world.mails()[before:]
    assert sorted(mail["To"] for mail in told) == [hide.email, MARTA]
    assert all("called off" in text(mail) for mail in told)


@pytest.mark.parametrize("has_joined", [False, True])
def test_a_removed_member_is_told_and_the_same_sheet_leaves_them_out(world, anna, has_joined):
    league = Place(anna, True, {"email": MARTA})
    (mail,) = world.mails("league_invitation")
    if has_joined:
        answer(world, mail, "join")
    anna.delete(league.entry(0))
    assert len(world.mails("withdrawn", MARTA)) == 1
    surfer = league.page(world)
    preview = surfer.press("Read the list", pasted=f"{MARTA}\nb@example.org")
    surfer.press("Send the invitations")
    assert league.column("email") == ["b@example.org"]
    surfer.press("Send the invitations", on=preview, on0="on")
    assert league.column("state") == ["invited", "invited"]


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
