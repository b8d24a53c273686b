"""Which mail goes, when, and what it holds."""

from urllib.parse import parse_qs, urlsplit

import pytest

from lamapost_service.accounts import profiles
from lamapost_service.common.times import DAY, HOUR
from tests.service.incoming_mail.post import answer, html, kinds, links, offered, text


def test_turn_mail_shows_the_position_the_news_and_the_deadline_in_the_players_zone(world, turn):
    turn.other.patch("/me", {"timezone": "Asia/Tokyo"})
    (mail,) = answer(world, turn.mail, "draw")
    view = turn.other.view(turn.game)
    assert (mail["X-Lamapost-Game"], mail["X-Lamapost-Turn"]) == (turn.game, "2")
    assert f"Top card: {view['top_card']}\n" in text(mail)
    assert f": {' '.join(view['you']['hand'])}\n" in text(mail)
    for words in (
        f"{turn.mover.name} drew a card.",
        "Jan 7 21:00 (JST)",
        f"{turn.mover.name} 7",
    ):
        assert words in text(mail) and words in html(mail)


def test_each_legal_action_is_a_button(turn):
    buttons = [urlsplit(url) for url in links(turn.mail) if "/turn/" in url]
    assert [parse_qs(b.query)["action"][0] for b in buttons] == offered(turn.mail)
    assert len(offered(turn.mail)) == len(turn.mover.view(turn.game)["you"]["legal_actions"])


def test_each_link_opens_a_page_with_no_sign_in(world, turn):
    turn.mover.create({"email": "guest@example.org"})
    world.player("pau", email="pau@example.org")
    answer(world, turn.mail, "draw", sender="other@example.org")
    mails = [m for kind in ("turn", "invitation", "confirm", "stranger") for m in world.mails(kind)]
    urls = {url for mail in mails for url in links(mail)}
    assert len({urlsplit(url).path.split("/")[1] for url in urls}) == 5
    assert {world.http.get(url).status_code for url in urls} == {200}


def test_a_game_is_one_thread(world, turn):
    answer(world, turn.mail, "help\ndraw")
    mails = world.mails()
    assert len({(str(mail["References"]), mail["Subject"]) for mail in mails}) == 1
    assert len({mail["Message-ID"] for mail in mails}) == len(mails) > 2


def test_mail_is_held_for_someone_at_the_table_and_goes_only_if_they_do_not_move(world, turn):
    for player in (turn.mover, turn.other, turn.mover, turn.other):
        player.move(turn.game, {"type": "draw"})
        world.wait(60)
    assert world.mails("turn", turn.mover) == [turn.mail]
    world.wait(300)
    assert [m["X-Lamapost-Turn"] for m in world.mails("turn", turn.mover)] == ["1", "5"]


def test_no_turn_mail_goes_while_the_game_is_paused(world, turn):
    turn.mover.move(turn.game, {"type": "draw"})
    for player in (turn.mover, turn.other):
        player.put(f"/games/{turn.game}/pause", {"active": True})
    world.wait(2 * DAY)
    assert world.mails("turn") == [turn.mail] and not world.mails("reminder")


def test_mail_waits_for_the_end_of_quiet_hours_but_an_answer_does_not(world, turn):
    for player in (turn.mover, turn.other):
        player.patch("/me", {"quiet_hours": {"start": "11:00", "end": "15:00"}})
    assert kinds(answer(world, turn.mail, "draw\nstatus")) == ["answer"]
    world.wait(3 * HOUR - 1)
    assert not world.mails("turn", turn.other)
    world.wait(1)
    assert len(world.mails("turn", turn.other)) == 1


def test_silence_gets_one_reminder_and_then_word_of_the_stand_in(world, turn):
    world.wait(3 * DAY)
    mails = world.mails(to=turn.mover)[-3:]
    assert kinds(mails) == ["turn", "reminder", "stand_in"]
    assert "The stand-in" in text(mails[2]) and mails[2]["X-Lamapost-Turn"] == "1"


def test_a_digest_lists_the_games_that_wait_each_morning_until_none_does(world, anna, hide):
    anna.patch("/me", {"mail": "digest", "timezone": "Europe/Madrid"})
    slow = {"turn_seconds": 14 * DAY}
    games = [world.game(anna, "easy", name=name, **slow) for name in ("First", "Second", "Muted")]
    profiles.set_game_mail(world.site, anna.id, games[2], "none", world.now)
    world.wait(2 * DAY)
    first, second = world.mails()
    assert [m["Date"].datetime.strftime("%d %H") for m in (first, second)] == ["05 07", "06 07"]
    assert [name in text(first) for name in ("First", "Second", "Muted")] == [True, True, False]
    assert len({urlsplit(url).path for url in links(first) if "/turn/" in url}) == 2
    for game in games:
        anna.put(f"/games/{game}/stand-in", {"active": True})
    world.wait(3 * DAY)
    assert len(world.mails("digest")) == 2


def test_each_game_in_a_digest_takes_moves_at_its_own_address(make_world):
    world = make_world(mail_links="off")
    anna = world.player("anna", mail=True)
    anna.patch("/me", {"mail": "digest"})
    game = world.game(anna, "easy")
    world.wait(DAY)
    (digest,), before = world.mails(), anna.view(game)["turn"]
    assert "not about one game" in text(answer(world, digest, "quit")[0])
    answer(world, digest, "quit", To=urlsplit(links(digest)[0]).path)
    assert anna.view(game)["turn"] > before


def test_a_digest_reader_is_reminded_of_a_turn_that_would_end_before_the_digest(world, anna):
    anna.patch("/me", {"mail": "digest"})
    world.game(anna, "easy", turn_seconds=HOUR)
    world.wait(HOUR)
    assert kinds(world.mails()) == ["reminder"]


@pytest.mark.parametrize(
    ("overall", "here", "sent"), [("none", "every_turn", 1), ("every_turn", "none", 0)]
)
def test_a_games_own_choice_outranks_the_overall_one(world, turn, overall, here, sent):
    turn.other.patch("/me", {"mail": overall})
    profiles.set_game_mail(world.site, turn.other.id, turn.game, here, world.now)
    assert len(answer(world, turn.mail, "draw")) == sent


def test_one_click_is_offered_only_with_an_https_link(make_world, turn):
    assert turn.mail["List-Unsubscribe-Post"] is None
    secure = make_world(base_url="https://lamapost.test")
    secure.game(secure.player("nuria", mail=True), "easy")
    assert secure.mails("turn")[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"


def test_one_click_unsubscribes(world, turn):
    url = turn.mail["List-Unsubscribe"].strip("<>")
    assert world.http.post(url, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    assert turn.mover.get("/me")["mail"] == "none"


def test_an_invitation_is_not_sent_once_the_game_is_cancelled(world, anna, hide):
    anna.post(f"/games/{anna.create(hide, {'email': 'guest@example.org'})}/cancel")
    assert world.mails() == []


def test_the_result_names_the_winner_and_links_the_review(world, anna):
    game = world.game(anna, "steady")
    while (view := anna.view(game))["status"] == "active":
        anna.move(game, {"type": "quit"})
        world.work()
    (mail,) = world.mails("result")
    assert f"{view['seats'][view['winners'][0]]['name']}: " in text(mail)
    assert f"/games/{game}/review" in text(mail) and "percentage" not in text(mail)
