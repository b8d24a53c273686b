import html

import pytest

from tests.service.web.surfing import Page, Surfer
from tests.service.web.tour import MARKUP, quit_to_the_end

SHEET = "Socis\n\nNom;Correu;Idioma\nNúria Puig;nuria@example.org;Català\nSam;sam@example.org;\n"


def upload(surfer, league, content, status=200):
    page = surfer.open(f"/leagues/{league}/members")
    (form,) = (each.form for each in page.buttons if each.text == "Read the list")
    sent = surfer.http.post(page.path, data=form["fields"], files={"sheet": ("a.csv", content)})
    assert sent.status_code == status
    surfer.page = Page(sent)
    return surfer.page


def listed(organiser, league):
    found = organiser.get(f"/leagues/{league}/members")["items"]
    return [(each["name"], each["email"], each["state"]) for each in found]


@pytest.fixture
def league(anna):
    return anna.post("/leagues", {"name": "Winter", "visibility": "public"}, 201)["id"]


def test_a_league_goes_from_its_form_to_a_winner_by_pages(world, anna, hide, surfer):
    surfer.open("/leagues/new")
    assert "1 to 52 stages" in surfer.press("Create the league", 422, name="x", stages="0").text
    members = surfer.press("Create the league", name=MARKUP, stages="1", playing="on").path
    address = members.removesuffix("/members")
    surfer.press("Read the list", pasted="hide")
    surfer.press("Send the invitations")
    assert "Start the league" not in surfer.page.text

    guest = Surfer(world).sign_in(hide)
    assert "anna invites you to this league." in guest.open("/").text
    guest.open(address)
    assert "You can still change your mind." in guest.press("No, thank you").text
    guest.press("Join the league")
    guest.open(members, 403)
    surfer.open(address)
    surfer.press("Start the league")

    (table,) = anna.get(address)["tables"]
    assert f"/matches/{table['match']}" in guest.open(address).links
    assert address in guest.open(f"/matches/{table['match']}").links
    assert address in guest.open(f"/games/{table['game']}").links
    seats = [anna if each == anna.id else hide for each in table["players"]]
    for view in anna.get(f"/matches/{table['match']}")["games"]:
        quit_to_the_end(world, view["id"], *seats)
    page, best = guest.open(address), anna.get(address)["standings"][0]
    assert "★" in page.text and best["name"] in page.text.partition("★")[2][:30]
    assert f"{best['score']:.3f}" in page.text and not page.find("img")
    assert guest.http.get(f"{address}/standings.csv").text.count("\n") == 3


def test_a_sheet_is_shown_before_it_is_sent_and_invites_nobody_twice(anna, surfer, league):
    page = upload(surfer, league, SHEET.encode("cp1252"))
    assert "Núria Puig" in page.text and "Català" in page.text and not listed(anna, league)
    surfer.press("Send the invitations")
    assert "has been invited already" in upload(surfer, league, SHEET.encode()).text
    surfer.open(f"/leagues/{league}/members")
    surfer.press("Read the list", pasted='SAM@example.org\n"O\'Neil & co" <neil@example.org>')
    surfer.press("Send the invitations")
    assert listed(anna, league) == [
        ("Núria Puig", "nuria@example.org", "invited"),
        ("Sam", "sam@example.org", "invited"),
        ("O'Neil & co", "neil@example.org", "invited"),
    ]
    surfer.press("Remove from the league")
    assert len(listed(anna, league)) == 2


def test_rows_are_corrected_or_unticked_in_the_preview(anna, surfer, league):
    page = upload(surfer, league, f"{SHEET}Jordi;jordi@;\nOld Joan;;\n".encode())
    assert "2 rows are left out" in page.text and "This is not a mail address" in page.text
    page = surfer.press("Send the invitations", 422, contact2="jordi@example", name1="Samuel")
    assert "Nothing was sent" in page.text and not listed(anna, league)
    (form,) = (each.form for each in page.buttons if each.text == "Send the invitations")
    del form["fields"]["on0"]
    surfer.press("Send the invitations", contact2="jordi@example.org")
    assert listed(anna, league) == [
        ("Samuel", "sam@example.org", "invited"),
        ("Jordi", "jordi@example.org", "invited"),
    ]


def test_other_columns_are_shown_before_they_are_used(anna, surfer, league):
    page = upload(surfer, league, b"Iris,Bosch,iris@example.org")
    assert "No names were read" in page.text
    page = surfer.press("Send the invitations", name_column="0", surname_column="1")
    assert "No names" not in page.text and not listed(anna, league)
    surfer.press("Send the invitations")
    assert listed(anna, league) == [("Iris Bosch", "iris@example.org", "invited")]


def test_a_sheet_with_nobody_to_invite_or_too_large_sends_nothing(anna, surfer, league):
    surfer.open(f"/leagues/{league}/members")
    assert "No player here" in surfer.press("Read the list", pasted="nobody").text
    assert "nobody is ticked" in surfer.press("Send the invitations", 422).text
    assert "at most 1 MB" in upload(surfer, league, b"a" * (2**20 + 1), 422).text
    assert "at most 1 MB" in upload(surfer, league, b"a" * 5 * 2**20, 413).text
    assert not listed(anna, league)


@pytest.mark.slow
def test_the_largest_club_fits_through_the_preview(anna, surfer, league):
    rows = (f"{'山' * 20}{n},member{n}@example.org,ja,Asia/Tokyo\n" for n in range(500))
    upload(surfer, league, "".join(["Name,Email,Language,Time zone\n", *rows]).encode())
    surfer.press("Send the invitations")
    assert len(listed(anna, league)) == 500


def test_a_stranger_reads_a_public_league_without_addresses_and_changes_nothing(
    anna, hide, stranger, league
):
    address = f"/leagues/{league}"
    anna.post(f"{address}/members", {"members": [{"email": "sam@example.org"}, {"player": "hide"}]})
    hide.post(f"{address}/join")
    page = stranger.open(f"{address}?lang=ja")
    assert "勝ち点" in page.text and "hide" in page.text and "@" not in html.unescape(page.html)
    assert "hide" in stranger.http.get(f"{address}/standings.csv").text
    assert stranger.http.post(address, data={"form": "cancel_league"}).url.path == "/login"
    private = "/leagues/" + anna.post("/leagues", {"name": "Ours"}, 201)["id"]
    for closed in (f"{address}/members", private, f"{private}/standings.csv"):
        assert stranger.open(closed).path == "/login"


def test_a_member_leaves_and_the_organiser_cancels_behind_warnings(world, anna, surfer, league):
    surfer.open(f"/leagues/{league}")
    page = surfer.press("I play too")
    assert page.find("details", id="decline_league-step") and "cannot be undone" in page.text
    surfer.press("Yes, leave the league")
    assert listed(anna, league) == [("anna", None, "declined")]
    assert "The league was cancelled." in surfer.press("Yes, cancel the league").text


def test_the_form_for_a_sheet_folds_once_someone_is_invited(anna, surfer, league):
    def is_open(page):
        return "open" in page.find("details", id="invite-step")[0]

    address = f"/leagues/{league}"
    anna.post(f"{address}/join")
    assert is_open(surfer.open(f"{address}/members"))
    anna.post(f"{address}/members", {"members": [{"email": "sam@example.org"}]})
    assert not is_open(surfer.open(f"{address}/members"))
    assert is_open(surfer.press("Read the list", 422))


def test_standings_wait_for_the_first_result(world, anna, hide, surfer):
    members = [{"player_id": each.id} for each in (anna, hide)]
    plan = {"name": "Winter", "members": members, "game": {"rounds_at_once": 1}}
    address = "/leagues/" + anna.post("/leagues", plan)["id"]
    hide.post(f"{address}/join")
    (table,) = anna.post(f"{address}/start")["tables"]
    text = surfer.open(address).text
    assert "Standings" not in text and "hide" in text
    seats = [anna if each == anna.id else hide for each in table["players"]]
    quit_to_the_end(world, table["game"], *seats)
    assert "Standings" in surfer.open(address).text
