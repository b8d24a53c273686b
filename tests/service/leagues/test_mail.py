"""A league's mail, and answering it by reply, by link and by API."""

import pytest
import sqlalchemy as sa

from lamapost_service.accounts import addresses
from lamapost_service.common.times import DAY
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.leagues import excerpts, stages, storage
from lamapost_service.store.models import LeagueTableRow, MemberRow, PlayerRow
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import answer, kinds, links, text
from tests.service.web.surfing import Surfer, link

GUEST = {"email": "marta@example.org", "name": "Marta", "locale": "en"}


def make(organiser, *members, **more):
    body = {"name": "Winter", "stages": 2, "game": {"rounds_at_once": 1}, "members": members}
    return f"/leagues/{organiser.post('/leagues', body | more, 201)['id']}"


def invitation(world, to=GUEST["email"]):
    return world.mails("league_invitation", to)[-1]


def link_in(mail):
    return next(url for url in links(mail) if "/league-invitation/" in url)


def states(organiser, league):
    return [(each["name"], each["state"]) for each in organiser.get(league)["members"]]


@pytest.fixture
def started(world, anna, hide):
    """Anna organises, and Hide and the guest play."""
    league = make(anna, {"player": "hide"}, GUEST, stage_days=1)
    for mail in world.mails("league_invitation"):
        answer(world, mail, "join")
    anna.post(f"{league}/start")
    return league


@pytest.mark.parametrize(
    ("locale", "reply"), [("en", "Yes"), ("ca", "M'hi apunto!"), ("ja", "参加します")]
)
def test_one_reply_joins_with_the_name_and_language_that_were_given(world, anna, locale, reply):
    league = make(anna, GUEST | {"locale": locale})
    (done,) = answer(world, invitation(world), reply)
    assert states(anna, league) == [("Marta", "joined")]
    for mail in (invitation(world), done):
        assert (mail["Content-Language"], mail["X-Lamapost-League"]) == (locale, league[9:])
        assert "Marta" in text(mail) and "Winter" in text(mail)


def test_a_guest_is_always_answered_and_can_change_their_mind(world, anna):
    league = make(anna, GUEST)
    mail = invitation(world)
    for body, says in [
        ("What is this?", "to take part"),
        ("draw", "has to wait until you have joined"),
        ("No, thank you", "not in the league"),
        ("language ca", "per ser-hi"),
    ]:
        (mail,) = answer(world, mail, body)
        assert says in text(mail)
    assert states(anna, league) == [("Marta", "declined")]
    assert addresses.owner(world.site, GUEST["email"]) is None
    (mail,) = answer(world, mail, "m'hi apunto")
    assert "Ja ets a la lliga" in text(mail) and states(anna, league) == [("Marta", "joined")]


@pytest.mark.parametrize(("end", "says"), [("remove", "not invited"), ("cancel", "was cancelled")])
def test_an_invitation_that_has_ended_says_so_and_makes_no_account(world, anna, end, says):
    league = make(anna, GUEST)
    mail = invitation(world)
    if end == "cancel":
        anna.post(f"{league}/cancel")
    else:
        anna.delete(f"{league}/members/{anna.get(league)['members'][0]['id']}")
    (refused,) = answer(world, mail, "join")
    assert says in text(refused) and addresses.owner(world.site, GUEST["email"]) is None
    assert "no longer open" in Surfer(world).open(link_in(mail)).text


def test_someone_invited_under_other_spellings_joins_once_with_their_account(world, anna, hide):
    spellings = ["hide+club@example.org", hide.email]
    league = make(anna, *({"email": each} for each in spellings))
    for mail in [invitation(world, each) for each in spellings]:
        (done,) = answer(world, mail, "join", sender=hide.email)
        assert "as “hide”" in text(done)
    assert states(anna, league) == [("hide", "joined")]


@pytest.mark.slow
def test_a_whole_club_joins_by_link_from_one_address_on_a_closed_site(make_world):
    world = make_world(sign_up="invitation", rate_limits="on")
    welcome = link(world, "welcome", address="anna@example.org").rpartition("/")[2]
    anna = world.client().sign_up("anna", welcome_token=welcome)
    league = make(anna, *({"email": f"m{n}@example.org", "name": f"M{n}"} for n in range(24)))
    for mail in world.mails("league_invitation"):
        surfer = Surfer(world)
        surfer.open(link_in(mail))
        surfer.press("Join the league")
    assert states(anna, league) == [(f"M{n}", "joined") for n in range(24)]


def test_opening_the_link_changes_nothing_and_a_second_click_does_no_harm(world, anna):
    league = make(anna, GUEST)
    surfer, url, before = Surfer(world), link_in(invitation(world)), world.dump()
    first, second = surfer.open(url), surfer.open(url)
    assert world.dump() == before
    for page in (first, first, second):
        assert "as “Mar”" in surfer.press("Join the league", on=page, name="Mar").text
    assert states(anna, league) == [("Mar", "joined")]
    surfer.press("Mail me a sign-in link")
    assert len(world.mails("sign_in", GUEST["email"])) == 1


def test_someone_signed_in_joins_with_that_account_and_gets_no_second(world, anna):
    marta = world.player("Mar", email=GUEST["email"])
    league, surfer = make(anna, GUEST), Surfer(world).sign_in(marta)
    surfer.open(link_in(invitation(world)))
    assert surfer.press("Join as Mar", status=None).path == league
    assert states(anna, league) == [("Mar", "joined")] and marta.get("/me")["email_confirmed"]


def test_the_links_call_reads_declines_and_accepts_but_never_leaves_a_table(world, anna):
    league = make(anna, GUEST, {"player": "anna"})
    given = {"token": link_in(invitation(world)).rpartition("/")[2]}

    def call(status=200, **body):
        return world.anyone.post("/league-invitation-answers", given | body, status)

    answers = [call(), call(accept=False), call(accept=True), call(accept=True)]
    assert [a["member"]["state"] for a in answers] == ["invited", "declined", "joined", "joined"]
    anna.post(f"{league}/start")
    assert "To leave" in call(403, accept=False)["detail"]
    assert list(call(422, token="a" * 26)["errors"]) == ["token"]


def test_nobody_is_invited_twice_or_after_unsubscribing_a_bounce_or_a_block(world, anna, hide):
    bounced = {"email": "gone@example.org"}
    league = make(anna, GUEST, bounced, {"player": "hide"})
    anna.post(f"{league}/members", {"members": [GUEST, bounced]})
    assert answer(world, invitation(world), "unsubscribe") == []
    addresses.mute(world.site, bounced["email"], "bounced", world.now)
    hide.put(f"/me/blocks/{anna.id}")
    make(anna, GUEST, bounced, {"player": "hide"})
    assert len(world.mails("league_invitation")) == 3
    assert states(anna, league)[2] == ("hide", "invited")


def test_each_stage_has_one_mail_and_the_end_has_one_for_the_organiser_too(world, anna, started):
    world.wait(3 * DAY)
    league = anna.get(started)
    first, second = world.mails("league_stage", GUEST["email"])
    (end,) = world.mails("league_result", GUEST["email"])
    assert "Stage 1 of 2" in text(first) and "• hide\n" in text(first)
    assert "Stage 2 of 2" in text(second) and text(second).count("1 table ·") == 2
    assert kinds(world.mails(to=anna)) == ["league_stage", "league_stage", "league_result"]
    for mail in (end, world.mails(to=anna)[-1]):
        assert f"#1 {league['standings'][0]['name']}: " in text(mail)
        assert text(mail).count("2 tables ·") == 2


def test_a_reply_to_a_stages_mail_talks_to_the_table_or_leaves(world, anna, hide, started):
    (mail,) = world.mails("league_stage", GUEST["email"])
    answer(world, mail, "say Good luck")
    (said,) = hide.events(anna.get(started)["tables"][0]["game"], "message")
    assert said["text"] == "Good luck"
    assert "Your table" in text(answer(world, invitation(world), "status")[0])
    (about_table,) = answer(world, mail, "status")
    answer(world, about_table, "No, thanks")
    assert states(anna, started)[1] == ("Marta", "joined")
    answer(world, mail, "decline")
    assert "not in the league" in text(world.mails(to=GUEST["email"])[-1])
    world.wait(2 * DAY)
    assert states(anna, started)[1] == ("Marta", "left")
    assert not world.mails("league_result", GUEST["email"])


def test_a_cancelled_league_sends_each_member_one_word(world, anna, hide, started):
    before = len(world.mails())
    anna.post(f"{started}/cancel")
    assert kinds(world.mails()[before:]) == ["league_cancelled"] * 2


def test_with_500_members_a_mail_has_the_readers_row_and_is_not_clipped(world, anna, hide, started):
    world.work()
    db, league, game = world.site.db, started[9:], anna.get(started)["tables"][0]["game"]
    other, ids = anna.create("easy"), [f"p{n}" for n in range(498)]
    about = {"locale": "en", "timezone": "UTC", "created_at": 0}
    players = [{"id": p, "name": "🦙" * 28 + p, "name_key": p, **about} for p in ids]
    member = {"league_id": league, "position": 9, "state": "joined"}
    table = {"league_id": league, "stage": 0, "game_id": game, "status": "finished"}
    db.execute(sa.insert(PlayerRow).values(players))
    db.execute(sa.insert(MemberRow).values([{"id": p, "player_id": p, **member} for p in ids]))
    won = [{"number": n, "players": [p, hide.id], "points": [0, 9]} for n, p in enumerate(ids)]
    db.execute(sa.insert(LeagueTableRow).values([each | table for each in won]))
    seated = {"stage": 1, "number": 9, "status": "cancelled", "players": ids, "points": []}
    db.execute(sa.insert(LeagueTableRow).values(table | seated | {"game_id": other}))
    stages.close(world.site, storage.load(world.site, league), "finished")
    # No real league gains earlier tables once a stage has begun.
    excerpts._before.cache_clear()
    for kind in ("league_stage", "league_result"):
        notice = Notice({"kind": kind, "league": league, "stage": 1}, hide.id)
        notices.store(world.site, notice, world.now)
        mail = world.mails(kind, hide)[-1]
        assert len(mail.as_bytes()) < 100_000 and "#499 hide" in text(mail)
    assert "shared by 498 players" in text(mail)


def test_deleting_an_account_leaves_its_addresses_in_no_league_or_mail(world, anna, hide):
    work = {"email": "hide@work.example"}
    hide.post("/me/addresses", work | {"current_password": PASSWORD})
    anna.post(f"{make(anna, work)}/cancel")
    for reply in ("join", "decline", "what?"):
        make(anna, {"email": hide.email})
        answer(world, invitation(world, hide), reply)
    make(anna, {"email": hide.email.upper()})
    hide.post("/me/deletion", {"password": PASSWORD})
    assert "hide@" not in str(world.dump()).lower()
    assert len(world.mails("league_invitation")) == 3


def test_an_export_has_the_players_leagues(anna, hide, started):
    assert hide.get("/me/export")["leagues"] == [hide.get(started)]
