"""One reply answers the rounds of a match, a line each."""

from types import SimpleNamespace

import pytest

from lamapost_service.common.times import HOUR
from tests.service.incoming_mail.post import answer, html, text, unchanged_by

DRAW = {"type": "draw"}


@pytest.fixture
def match(world, anna, hide):
    """Rounds A, B and C wait for Anna, and `mail` shows them."""
    first = world.game(anna, hide, rounds_at_once=3)
    path = f"/matches/{anna.view(first)['match']['id']}"
    rounds = {view["match"]["label"]: view["id"] for view in anna.get(path)["games"]}
    for game in rounds.values():
        if hide.view(game)["you"]["legal_actions"]:
            hide.move(game, DRAW)
    world.wait(HOUR)

    def moves():
        """Anna's own, by round."""
        actions = {label: anna.events(game, "action") for label, game in rounds.items()}
        return {
            label: [each["action"]["type"] for each in mine]
            for label, events in actions.items()
            if (mine := [each for each in events if each["action"]["seat"] == 0])
        }

    def reply(body, mail=None):
        """Gives the answers."""
        sent = answer(world, mail or shown, body)
        return [each for each in sent if each["X-Lamapost-Kind"] in ("answer", "done")]

    def move_on(label):
        for player in (anna, hide):
            player.move(rounds[label], DRAW)

    def ordered():
        paths = {label: f"/games/{game}/orders" for label, game in rounds.items()}
        return "".join(label for label, path in paths.items() if anna.send("GET", path).is_success)

    shown = world.mails("turn", anna)[-1]
    assert labels_of(shown) == "ABC"
    steps = {"moves": moves, "reply": reply, "move_on": move_on, "ordered": ordered}
    return SimpleNamespace(rounds=rounds, mail=shown, **steps)


def labels_of(mail):
    return "".join(each[0] for each in mail["X-Lamapost-Turns"].split(", "))


@pytest.mark.parametrize(
    "body",
    [
        "A: draw\nB: quit\nC: draw",
        "a draw\nb em planto\nc roba",
        "Ａ：引く\nＢ：降りる\nＣ：引きます",
        "Hello!\n\nA: draw please\nB: I fold\nC: draw\n\nThanks,\nAnna",
    ],
)
def test_one_reply_plays_every_round_and_needs_no_answer(match, body):
    assert match.reply(body) == []
    assert match.moves() == {"A": ["draw"], "B": ["quit"], "C": ["draw"]}


def test_the_same_mail_can_be_answered_a_round_at_a_time(match):
    assert match.reply("B: draw") == match.reply("C: quit") == []
    assert match.moves() == {"B": ["draw"], "C": ["quit"]}


def test_an_old_mail_moves_no_later_turn_and_the_answer_says_which_lines_were_played(match):
    match.move_on("A")
    (sent,) = match.reply("A: quit\nB: draw")
    assert match.moves() == {"A": ["draw"], "B": ["draw"]}
    assert "Round A. The mail that you answered is not about the present turn" in text(sent)
    assert "Round B. Your move “draw” was made" in text(sent)
    assert labels_of(sent) == "AC" and html(sent).count("?action=quit") == 2
    assert match.reply("A: quit", sent) == [] and match.moves()["A"] == ["draw", "quit"]


def test_a_round_that_the_mail_did_not_show_is_not_moved(match, hide):
    (sent,) = match.reply("A: draw\nstatus")
    hide.move(match.rounds["A"], DRAW)
    (told,) = match.reply("A: quit", sent)
    assert match.moves() == {"A": ["draw"]} and "no move was made" in text(told)


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("F: quit", "Round F. This match has no such round, so “quit” was left out"),
        ("A: draw\nA: quit", "Round A. “draw” and “quit” are different moves"),
        ("A: play 9", "Round A. We found no move in its line"),
        ("A: should I quit?", "Round A. We found no move in its line"),
    ],
)
def test_a_bad_line_is_named_and_the_others_are_played(match, lines, why):
    (sent,) = match.reply(f"B: draw\n{lines}")
    assert match.moves() == {"B": ["draw"]}
    assert why in text(sent) and "Round B. Your move “draw” was made" in text(sent)


def test_an_illegal_move_is_named_with_its_round(match, anna):
    legal = [each.get("card") for each in anna.view(match.rounds["A"])["you"]["legal_actions"]]
    card = next(each for each in "123" if each not in legal)
    (sent,) = match.reply(f"A: play {card}\nB: draw")
    assert match.moves() == {"B": ["draw"]}
    assert f"Round A. We could not do “play {card}”" in text(sent)


@pytest.mark.parametrize("beside", ["", "A: quit\n"])
def test_a_mistyped_line_is_offered_for_its_round(match, beside):
    (sent,) = match.reply(f"{beside}B: darw")
    assert "Did you mean “B: draw”?" in text(sent) and "B" not in match.moves()
    assert match.reply("yes", sent) == [] and match.moves()["B"] == ["draw"]


def test_a_move_needs_its_label_unless_the_mail_shows_one_round(world, match, anna):
    # Any reply notes when its sender was last seen, which is not the change that is looked for.
    anna.get("/me")
    (sent,) = unchanged_by(world, lambda: match.reply("draw"))
    assert "as in “A: draw”" in text(sent)
    (sent,) = match.reply("A: draw\nC: draw\nstatus")
    assert match.reply("quit", sent) == [] and match.moves()["B"] == ["quit"]


def test_orders_are_for_every_round_unless_they_have_a_label(match, anna):
    match.reply("A: draw\nB: draw\nC: draw\nroutine 12")
    for game in match.rounds.values():
        assert anna.get(f"/games/{game}/orders")["draw_above"] == 12
    match.reply("B: manual")
    assert match.ordered() == "AC"
    match.reply("manual")
    assert match.ordered() == ""


@pytest.mark.parametrize("orders", ["auto", "routine", "A: auto"])
def test_a_stale_move_sets_no_orders(world, match, orders):
    match.move_on("A")
    (sent,) = unchanged_by(world, lambda: match.reply(f"A: quit\n{orders}"))
    assert "Routine was not changed" in text(sent)


def test_orders_do_not_take_a_turn_whose_line_was_mistyped(match):
    (sent,) = match.reply("B: qiut\nauto")
    assert match.ordered() == "AC" and "Did you mean “B: quit”?" in text(sent)


@pytest.mark.parametrize("line", ["b qiut", "b play 7", "a darw"])
def test_a_botched_line_with_a_bare_letter_is_not_lost_beside_a_good_one(match, line):
    (sent,) = match.reply(f"{line}\nc draw")
    assert match.moves() == {"C": ["draw"]}
    assert f"Round {line[0].upper()}. We found no move" in text(sent)


def test_another_rounds_own_orders_are_set_beside_a_stale_move(match):
    match.move_on("A")
    match.reply("A: quit\nB: auto")
    assert match.ordered() == "B"


def test_the_answer_offers_a_seat_back_from_its_stand_in(world, match, anna):
    anna.put(f"/games/{match.rounds['A']}/stand-in", {"active": True})
    world.work()
    (sent,) = match.reply("status")
    assert "To take your seat back" in text(sent)
    match.reply("back", sent)
    assert not anna.view(match.rounds["A"])["seats"][0]["stand_in"]


def test_a_second_address_has_all_its_lines_held(world, match):
    (notice,) = answer(world, match.mail, "A: draw\nC: quit", "work@example.com")
    (confirmation,) = answer(world, notice, "confirm")
    assert match.moves() == {}
    answer(world, confirmation, "confirm")
    assert match.moves() == {"A": ["draw"], "C": ["quit"]}


def test_moves_in_doubt_are_all_offered_and_one_yes_makes_them(match):
    (sent,) = match.reply("A: draw\nB: quit\nPS see you soon")
    assert match.moves() == {} and "“A: draw” and “B: quit”?" in text(sent)
    match.reply("yes", sent)
    assert match.moves() == {"A": ["draw"], "B": ["quit"]}


def test_the_first_and_the_second_are_the_rounds_that_the_mail_shows(match):
    (rest,) = match.reply("A: draw\nstatus")
    assert match.reply("A la primera robo i a la segona em planto", rest) == []
    assert match.moves() == {"A": ["draw"], "B": ["draw"], "C": ["quit"]}


def test_a_place_that_the_mail_does_not_have_puts_the_others_in_doubt(match):
    (sent,) = match.reply("In the second, draw. In the fourth, quit.")
    assert "could not tell which" in text(sent) and match.moves() == {}


def test_a_refusal_has_a_line_for_each_round_and_no_standing(match):
    (sent,) = match.reply("draw")
    lines = list(filter(None, text(sent).splitlines()))
    assert len(lines) <= 7 and labels_of(sent) == "ABC" and "“C: quit”" in text(sent)
