import pytest

from lamapost_engine.actions import DRAW, QUIT, play
from lamapost_service.i18n.command_words import spellings
from lamapost_service.i18n.languages import LOCALES
from lamapost_service.incoming_mail.reading import Command, read
from tests.service.incoming_mail.reading.mails import mail, result

VERBS = [
    *("play {}", "play a {}", "{}", "juga {}", "jugo el {}", "jugar {}", "tiro un {}", "baixo {}"),
    *("jugo la {}", "tiro una {}", "{}を出す", "{}出す", "出す {}", "{}を出します", "{}をプレイ"),
    *("{}をプレイする", "{} を 出す", "play *{}*", "「{}」を出す"),
]
CARDS = {str(n): n for n in range(1, 7)} | {"４": 4, "④": 4, "4️⃣": 4}
CARDS |= dict.fromkeys(["llama", "LAMA", "flama", "ラマ", "らま", "ﾗﾏ", "Ｌｌａｍａ"], "llama")
DRESSES = [
    *(
        "{}",
        "  {}\t",
        "{}.",
        "{}!!",
        "{}…",
        "{}。",
        "{}！",
        "{} .",
        "¡{}!",
        '"{}"',
        "“{}”.",
        "'{}'",
    ),
    *(
        "‘{}’",
        "« {} »",
        "「{}」",
        "『{}。』",
        "*{}*",
        "**{}!**",
        '*"{}"*',
        "＊{}＊",
        "_{}_",
        "`{}`",
    ),
    *("\ufeff{}\u200b", "\u200e{}\u2060", "\u3000{}\u00a0"),
]


@pytest.mark.parametrize("verb", VERBS)
def test_each_verb_takes_each_card_in_any_language(verb):
    for spelt, card in CARDS.items():
        assert read(mail(verb.format(spelt))).moves == (play(card),), spelt


@pytest.mark.parametrize("dress", DRESSES)
def test_quotes_stops_and_invisible_marks_around_a_move_do_not_matter(dress):
    moves = {
        DRAW: [
            "DRAW",
            "ｄｒａｗ",
            "dr\u200baw",
            "roba",
            "Robo",
            "robar",
            "引く",
            "ひく",
            "引きます",
        ],
        QUIT: ["quit", "Fold", "Em  planto", "planto", "plantar", "plantar\u2011se", "降りる"],
        play(4): ["4", "Play\u00a04", "出す\u3000４"],
    }
    moves[QUIT] += ["おりる", "降ります"]
    for move, lines in moves.items():
        for line in lines:
            assert read(mail(dress.format(line))).moves == (move,), line


@pytest.mark.parametrize(
    "line",
    [
        *(
            "draw?",
            "4？",
            '"quit?"',
            '"quit"?',
            "quit?!",
            "¿Robo?",
            "引く？",
            "help?",
        ),
        *("play 7", "0", "44", "4 4", "play 3 4", "4.5", "½", "play", "one", "🦙", "-4", "4)"),
        *("don't quit", "no robo", "引かない", "4を出すかも", "draw pile", "draw or quit", "quit:"),
        *("* draw", "- draw", "» draw", "| draw", "＞引く", "# draw", "~quit~", "~~quit~~"),
        *("language xx", "say", "saying hello", "Say, that was close", "back soon"),
    ],
)
def test_a_line_that_only_looks_like_a_command_is_none(line):
    reply = read(mail(line))
    assert (reply.moves, reply.commands) == ((), ())


@pytest.mark.parametrize("locale", LOCALES)
def test_every_preferred_spelling_reads_back(locale):
    assert spellings(locale).keys() == spellings("en").keys()
    for meaning, spelling in spellings(locale).items():
        typed = {"language": "ca", "confirm": "bare", "ahead": "B: 4"}
        argument = typed.get(meaning, "8" if "{}" in spelling else None)
        reply = read(mail(spelling.format(argument)))
        if meaning.startswith(("play", "draw", "quit")):
            assert ([str(move) for move in reply.moves], reply.commands) == ([meaning], ())
        else:
            command = Command(meaning.removesuffix(" N"), argument)
            assert (reply.moves, reply.commands) == ((), (command,))


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("M’hi apunto!", Command("join")),
        ("参加します。", Command("join")),
        ("No m'hi apunto", Command("decline")),
        ("Automàtic ０８", Command("auto", "8")),
        ("Llengua: japonès", Command("language", "ja")),
        ("言語　English", Command("language", "en")),
        ("SAY  Ｗell played, ANNA!", Command("say", "Ｗell played, ANNA!")),
        ("auto 100", Command("auto", "100")),
        ("say who is next?", Command("say", "who is next?")),
        ("say: quit", Command("say", "quit")),
        ('say "Ready?"', Command("say", '"Ready?"')),
        ("発言：ﾗﾏがほしい👨\u200d👩\u200d👧", Command("say", "ﾗﾏがほしい👨\u200d👩\u200d👧")),
        ("say who wrote to lamapost first", Command("say", "who wrote to lamapost first")),
        ("say well -- so it goes -- again", Command("say", "well -- so it goes -- again")),
    ],
)
def test_commands_take_natural_words_and_talk_stays_as_typed(line, command):
    reply = read(mail(line))
    assert (reply.moves, reply.commands) == ((), (command,))


def test_moves_and_commands_are_distinct_and_in_order():
    reply = read(mail("status\nquit\nauto\n4\nfold\nestat\njuga 4\n"))
    assert reply.moves == (QUIT, play(4))
    assert reply.commands == (Command("status"), Command("auto"))


def test_the_subject_is_never_a_command():
    assert result(mail("Hello", "Subject: draw\n")) == "ask"
