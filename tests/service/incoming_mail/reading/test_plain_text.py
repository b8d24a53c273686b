import pytest

from lamapost_service.incoming_mail.reading import Command, read
from lamapost_service.notifications.outgoing_mail import OUR_MAIL_MARK
from tests.service.incoming_mail.reading.mails import mail, result

US = "lamapost <play+abc@example.net>"
TURN = "Your turn at table Maple.\nAnswer with:\n\nquit\n4\nhelp\n"
MARKED_TURN = "".join(f"> {line}\n" for line in TURN.splitlines())
INTRODUCTIONS = [
    f"On Tue, 3 Mar 2026 at 09:14, {US} wrote:",
    "On Tue, Mar 3, 2026 at 9:14 AM lamapost (Maple table, round one) <\nplay@example.net> wrote:",
    f"On Tuesday, March 3, 2026, 9:14 AM, {US}\nwrote:",
    "On Tue, Mar 3, 2026 at 9:14 AM The rather long name of a table in round\n4\n<p@a.net> wrote:",
    "On 3 Mar 2026, at 09:14, Maple wrote:",
    "lamapost wrote on 03/03/2026 09:14:",
    f"---- On Tue, 03 Mar 2026 09:14:00 +0000 {US} wrote ---",
    "Sent from Yahoo Mail on Android\n\n  On Tue, Mar 3, 2026 at 9:14, Maple<p@example.net> wrote:",
    f"El dia 3 de març de 2026, a les 9:14, {US} va\nescriure:",
    "El 3/3/26 a les 9:14, lamapost ha escrit:",
    f"Missatge de {US} del dia dt., 3 de març\n2026 a les 9:14:",
    "En data 3 de març de 2026 9:14:00 CET, Maple escrigué:",
    "El mar, 3 mar 2026 a las 9:14, lamapost\n(<play@example.net>) escribió:",
    f"Le 3 mars 2026 à 09:14, {US} a écrit\u00a0:",
    f"Am 03.03.26 um 09:14 schrieb {US}:",
    "Op 3 mrt 2026 om 09:14 heeft Maple het volgende geschreven:",
    f"вт, 3 мар. 2026 г. в 09:14, {US}:",
    "在 2026年3月3日，17:14，Maple 写道：",
    f"2026年3月3日(火) 18:14 {US}:",
    f"2026年3月3日(火) 18:14 {US}",
    f"2026/03/03 18:14、{US}のメール:",
    f"{US} さんは書きました:",
    "lamapostさんは書きました。",
    f"Quoting {US}:",
    "-----Original Message-----",
    "‐‐‐‐‐‐‐ Original Message ‐‐‐‐‐‐‐",
    "-------- Missatge original --------",
    "-----Ursprüngliche Nachricht-----",
    "-----Alkuperäinen viesti-----",
    "--- 元のメッセージ ---",
    "---------- Forwarded message ---------",
    "Begin forwarded message:",
    f"Get Outlook for iOS<https://aka.ms/o0ukef>\n{'_' * 32}\nFrom: {US}\nSent: Tuesday",
    f"*From:* {US}\n*Sent:* Tuesday\n*Subject:* Your turn",
    "De: lamapost\nEnviado el: martes\nPara: Anna\nAsunto: Your turn",
    f"De\u00a0: {US}\nEnvoyé\u00a0: mardi\nObjet\u00a0: Your turn",
    "差出人：lamapost\n送信日時：2026年3月3日\n件名：あなたの番です",
    f"Από: {US}\nΣτάλθηκε: Τρίτη\nΘέμα: Your turn",
]


@pytest.mark.parametrize("introduction", INTRODUCTIONS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("turn", [TURN, MARKED_TURN], ids=["unmarked", "marked"])
def test_nothing_in_a_quote_is_read(introduction, gap, turn):
    reply = read(mail(f"draw{gap}{introduction}{gap}{turn}"))
    assert ([str(move) for move in reply.moves], reply.commands) == (["draw"], ())


@pytest.mark.parametrize("introduction", INTRODUCTIONS)
def test_a_move_below_a_marked_quote_is_read(introduction):
    assert result(mail(f"{introduction}\n\n{MARKED_TURN}\ndraw\n")) == "draw"


def test_a_word_left_alone_by_a_wrapped_attribution_is_no_move():
    attribution = "On Tue, Mar 3, 2026 at 9:14 AM Friday\nLlama\n<play@example.net> wrote:"
    assert result(mail(f"Later!\n\n{attribution}\n{MARKED_TURN}")) == "ask"


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1", "iso-2022-jp"])
def test_our_mark_opens_a_quote_that_nothing_else_announces(encoding):
    body = f"draw\nSomething unheard of {OUR_MAIL_MARK} Maple\n> chat\n{TURN}"
    assert result(mail(body, type_=f"text/plain; charset={encoding}", encoding=encoding)) == "draw"


def test_our_mark_in_a_marked_quote_does_not_hide_the_answer_below():
    assert result(mail(f"> {OUR_MAIL_MARK} Maple\n{MARKED_TURN}\ndraw")) == "draw"


@pytest.mark.parametrize(
    "signature",
    [
        "Kind regards,\nLama",
        "Anna Puig\nWard\n4\n+44 20 7946 0123",
        "--\nLama\nlama@example.org",
        "━━━━━━━━━━\n山田太郎\n3\n03-1234-5678\n━━━━━━━━━━",
    ],
)
def test_a_card_in_a_signature_is_no_move(signature):
    reply = read(mail(f"draw\n\n{signature}\n"))
    assert ([str(move) for move in reply.moves], reply.commands) == (["draw"], ())


@pytest.mark.parametrize(
    "signature",
    [
        "-- \nAnna\n\nquit",
        "--\nFold\n4",
        "Salutacions,\nAnna Puig\nPlanta\n4",
        "Best,\nAnna\nFold",
        "Cheers\n\nAnna\n\n4",
        "Sent from my iPhone\nAnna\n4",
    ],
)
def test_what_may_be_another_move_below_a_name_is_a_doubt(signature):
    assert read(mail(f"draw\n\n{signature}\n")).moves == ()


@pytest.mark.parametrize(
    "body",
    [
        "Hola lamapost:\n4",
        "My move:\n4\nAnna\nanna@example.org",
        "Thanks!\n4",
        "Thanks,\n\n4",
        "Sent from my iPhone\nplay 4",
        "Cheers,\nAnna\n\nplay 4",
        "よろしくお願いします。\n今回はこれで。\n4を出す",
        f"-- \nAnna\n\n{MARKED_TURN}\nplay 4",
        "Back from the hills on 3/3/2026 at 9:14, at last.\nI'll play the 4",
        "Well -- after some thought -- here goes.\n4",
        "With so many rounds still to go I think that it is much too early to quit.\n4",
        "With so many rounds still to go I think that it is much too early to quit\nPlay 4",
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n4\n\n- -- \nAnna",
    ],
)
def test_a_move_among_chat_is_read(body):
    assert result(mail(body)) == "play 4"


@pytest.mark.parametrize(
    "body",
    [
        "With so many rounds still to go I think that it is much too early for me to\nquit.",
        "Amb tantes rondes per jugar i tan poques cartes a la mà, aquest cop no\nem planto.",
        "> If you would rather sit out the rest of this round, then you may also\nfold",
        "まだラウンドがたくさん残っていますし手札も悪くないので、次の番になってから\n降ります",
    ],
)
def test_the_tail_of_a_wrapped_sentence_is_no_move(body):
    assert read(mail(body)).moves == ()


def test_wrapped_talk_is_kept_whole():
    talk = "that was the luckiest round that I have seen in my life, and I will not"
    assert read(mail(f"say {talk}\nquit\n")).commands == (Command("say", f"{talk} quit"),)


@pytest.mark.parametrize(
    ("parameters", "body", "expected"),
    [
        ("format=flowed", "Too early to \nquit\n\ndraw", "draw"),
        ("format=flowed; DelSp=Yes", "出せ \nない\n\ndr \naw", "draw"),
        ("format=flowed", "> You may \ndraw", "draw"),
        ("format=flowed", "draw \n\nAnna", "draw"),
        ("format=flowed", "draw\n-- \nAnna", "draw"),
        ("format=flowed", " > quit\n draw", "draw"),
        ("format=fixed", "Hello \ndraw", "draw"),
    ],
)
def test_flowed_lines_are_joined_at_the_same_depth(parameters, body, expected):
    assert result(mail(body, type_=f"text/plain; {parameters}")) == expected
