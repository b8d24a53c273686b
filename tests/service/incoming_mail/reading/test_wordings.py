"""Replies in people's own words. The wordings and their results are model-labelled.

In `wordings.tsv`, `+` joins what one reply says, `A:` is a round, `?` is a guess, `none` is a reply
that changes nothing, and `\\n` is a line break.
"""

from collections import defaultdict
from pathlib import Path

import pytest

from lamapost_service.i18n.command_words import words_of
from lamapost_service.i18n.languages import LOCALES, translations
from lamapost_service.incoming_mail.reading import read
from tests.benchmarks.wordings import verdict
from tests.service.incoming_mail.reading.mails import mail, multipart, outcome, wordings_in

WORDINGS = defaultdict(list)
for expected, wording in wordings_in(Path(__file__).parent / "wordings.tsv"):
    WORDINGS[expected].append(wording)
NOTHING = WORDINGS.pop("none")
BUTTONS = {
    "Draw": "draw",
    "Quit the round": "quit",
    "Join the game": "join",
    "Make my account": "join",
    "No, thank you": "decline",
    "Take my seat back": "back",
    "Auto this round": "auto",
    "Confirm this address": "confirm",
    "Add that address": "confirm",
    "Delete my account": "delete",
    "Stop these mails": "unsubscribe",
    "Open the game": "status",
}


@pytest.mark.parametrize("expected", WORDINGS)
def test_a_wording_gives_what_its_writer_meant(expected):
    outcomes = {wording: outcome(read(mail(wording))) for wording in WORDINGS[expected]}
    assert {wording: got for wording, got in outcomes.items() if got != expected} == {}


@pytest.mark.slow
def test_a_question_a_condition_a_second_thought_or_chat_changes_nothing():
    def acts(reply):
        return len(reply.moves) == 1 or reply.commands or reply.by_round

    replies = {wording: read(mail(wording)) for wording in NOTHING}
    assert [text for text, each in replies.items() if acts(each) or acts(each.without_labels)] == []


@pytest.mark.parametrize("locale", ["de", "es"])
def test_a_languages_own_table_is_read_rightly(locale):
    rows = wordings_in(Path(__file__).parent / f"wordings_{locale}.tsv")
    verdicts = {wording: verdict(expected, wording, locale) for expected, wording in rows}
    assert {k: v for k, v in verdicts.items() if v[0] not in ("played", "left alone")} == {}


@pytest.mark.slow
@pytest.mark.parametrize("reader", LOCALES)
def test_no_wording_makes_a_wrong_move_whatever_its_senders_language(reader):
    rows = (row for path in Path(__file__).parent.glob("wordings_*") for row in wordings_in(path))
    assert [row for row in rows if verdict(*row, reader)[0] == "wrong move"] == []


@pytest.mark.parametrize("wording", ["Should I draw?", "I don't want to draw", "If I can, I draw"])
def test_nothing_is_offered_for_a_move_that_was_not_asked_for(wording):
    assert outcome(read(mail(wording))) == ""


def test_the_move_of_a_second_thought_is_offered():
    assert outcome(read(mail("draw\nNo wait, I'll play the 4"))) == "?play 4"


@pytest.mark.parametrize(
    "wording",
    ["draw\nHang on, let me check first", "Robo\nHo he enviat sense voler", "引きます\n誤送信です"],
)
def test_a_move_with_a_misgiving_after_it_is_only_offered(wording):
    assert outcome(read(mail(wording))) == "?draw"


def test_a_footer_is_no_misgiving():
    footer = "If you have received this mail\nby mistake, please ignore it."
    assert outcome(read(mail(f"draw\n\n{footer}"))) == "draw"


@pytest.mark.parametrize(
    ("wording", "done", "offered"),
    [
        ("A: play 4\nB: darw", "A:play 4", [("B", "draw")]),
        ("A: play 4\nB: I give up", "A:play 4", [("B", "quit")]),
        ("say bye\nI give up", "say bye", [(None, "quit")]),
        ("A: play 4\nB: should I quit?", "A:play 4", []),
    ],
)
def test_a_likely_move_is_offered_beside_commands_that_leave_its_round_open(wording, done, offered):
    reply = read(mail(wording))
    guesses = [(label, str(meaning)) for label, meaning in reply.guesses]
    assert (outcome(reply), guesses) == (done, offered)


def test_each_part_of_a_reply_has_its_kind():
    body = (
        "Hi all,\nBad hand. I'll draw.\nThe kids loved the beach.\nLove,\nGran\nSent from my iPad"
    )
    kinds = " ".join(each.kind.name for each in read(mail(body)).statements)
    assert kinds == "COURTESY REMARK COMMAND CHAT COURTESY NAME FOOTER"


def test_a_rare_name_alone_counts_only_if_it_is_the_senders_or_the_players():
    reply = read(mail("draw\nZofka"))
    assert (outcome(reply), outcome(reply.signed_by("Zofka K"))) == ("?draw", "draw")
    assert (
        outcome(read(mail("draw\nZofka").replace(b"anna@example.org", b"Zofka <z@example.org>")))
        == "draw"
    )


@pytest.mark.parametrize("mark", ["> ", ""])
def test_a_postscript_below_the_quote_is_a_doubt(mark):
    body = f"I'll draw\n\nOn 3 Mar 2026, at 09:14, Maple wrote:\n{mark}Your turn.\n\nP.S. Hi!"
    assert outcome(read(mail(body))) == "?draw"


@pytest.mark.parametrize("locale", LOCALES)
def test_each_buttons_label_is_its_command_with_or_without_the_arrow(locale):
    for label, command in BUTTONS.items():
        for arrow in ("", " →"):
            typed = translations(locale).gettext(label) + arrow
            assert outcome(read(mail(typed))) == command, typed


@pytest.mark.parametrize(
    ("wording", "in_a_match", "in_a_game"),
    [
        ("a 4", "A:play 4", "play 4"),
        ("A llama!", "A:play llama", "play llama"),
        ("a 4 please", "play 4", "play 4"),
        ("I quit", "quit", "quit"),
        ("B: draw, a 4 would help", "B:draw", "?draw"),
    ],
)
def test_a_letter_that_is_also_a_word_can_be_read_both_ways(wording, in_a_match, in_a_game):
    reply = read(mail(wording))
    assert outcome(reply) == in_a_match
    assert outcome(reply.without_labels) == in_a_game


def test_every_language_has_the_same_commands_and_the_same_grammar():
    def shape(words):
        kinds = {name: entry.get("argument") for name, entry in words["commands"].items()}
        return kinds, set(words["grammar"])

    assert [shape(words_of(each)) for each in LOCALES] == [shape(words_of("en"))] * len(LOCALES)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (mail("MIAG", type_="application/pkcs7-mime; smime-type=signed-data"), "encrypted"),
        (multipart("encrypted", ("application/pgp-encrypted", "Version: 1")), "encrypted"),
        (mail("-----BEGIN PGP MESSAGE-----\n\nhQEM\n-----END PGP MESSAGE-----"), "encrypted"),
        (multipart("mixed", ("text/plain", ""), ("application/ms-tnef", "x")), "winmail"),
        (mail("x", type_='application/octet-stream; name="WINMAIL.DAT"'), "winmail"),
        (multipart("mixed", ("text/plain", "draw"), ("application/ms-tnef", "x")), None),
        (multipart("mixed", ("text/plain", "darw"), ("application/ms-tnef", "x")), None),
        (mail("Hello"), None),
    ],
)
def test_a_body_that_cannot_be_read_has_its_cause_named(raw, cause):
    assert read(raw).unreadable == cause


def test_the_ids_that_a_reply_refers_to_are_given_nearest_first():
    headers = "In-Reply-To: <b@example.net>\nReferences: <a@example.net>\n <b@example.net>\n"
    assert read(mail("draw", headers)).references == ("<b@example.net>", "<a@example.net>")
