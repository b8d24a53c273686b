"""Telling what the player wrote from the mail that they answer."""

import re
from collections.abc import Iterator

from lamapost_service.i18n.folding import fold
from lamapost_service.incoming_mail.reading.grammar.patterns import anywhere
from lamapost_service.notifications.outgoing_mail import OUR_MAIL_MARK

# What `unquoted` leaves in place of a marked quote.
QUOTE = ">"
# The line that stands for text which is too long to read.
CUT = "[...]"

MARKED = re.compile(r"[>|│]|» ")
_WROTE = (
    "wrote|writes|written|escriure|escrit|escrigue|escribio|escreveu|ecrit|scritto|schrieb|schreef"
    "|geschreven|skrev|skreiv|napisał|pisze|napsal|kirjoitti|irta|yazdi|a scris|писал|пишет|έγραψε"
    "|写道|寫道|작성|書きました|書き込み|のメール|のメッセージ|曰く"
)
_LABELS = (
    "from|sent|subject|reply-to|de|des de|enviat|enviado(?: el)?|assumpte|asunto|assunto|objet|von"
    "|gesendet|betreff|van|da|oggetto|fra|fran|od|от|lahettaja|kimden|差出人|送信者|送信元|送信日時"
    "|件名|宛先|发件人|寄件者|보낸 ?사람"
)
_TITLES = (
    "(?:original|forwarded|reply) (?:message|e?mail)|missatge (?:original|reenviat)"
    "|mensaje (?:original|reenviado)|元のメッセージ|オリジナル ?メッセージ"
    "|転送(?:された)?メッセージ|元のメール|引用(?:ここから|開始)?"
)
_DASHED_TITLE = r" ?(?!begin pgp signed)[^\W_][^-]{2,60}--"
INTRODUCTION = re.compile(
    "|".join(
        (
            rf"^[*\[【]?(?:{_LABELS}) ?[*\]】]? ?:",
            rf"^\W{{0,40}}(?:begin |inici del |inicio del )?(?:{_TITLES})\W{{0,40}}$",
            rf"^--{_DASHED_TITLE}",
            rf"^--.{{0,300}}(?:{_WROTE})",
            r"^_{20,}$",
        )
    )
)
# Samsung puts no line break before its title.
MID_LINE = re.compile(rf"---{_DASHED_TITLE}|wrote on .{{0,20}}\d")
WROTE = re.compile(_WROTE)
ENDS_IN_WROTE = re.compile(f"(?:{_WROTE})[.。]?$")
DATE = re.compile(r"(?<!\d)(?:20\d\d(?!\d)|\d\d?[/.-]\d\d?[/.-]\d\d)")
TIME = re.compile(r"\d[:.h時]\d\d")
WRAPPED_END = re.compile(rf"> ?(?:\w+ )?(?:{_WROTE}) ?:")
# An attribution may be no more than a date and a name. A sentence would have a full stop.
DATED = re.compile(r"(?:(?:on|el|le|am) (?:\w{2,9}[.,]{0,2} ){0,2})?\d.{0,100}[^.!?。]")
LABELLED = re.compile(r"[^:]{1,25}:(?!//)")


def unquoted(lines: list[str]) -> Iterator[str]:
    """The lines outside quotes. Of all that follows a quote with no marks, only postscripts."""
    folded = [fold(line) for line in lines]
    introduced = False
    for number, text in enumerate(folded):
        if MARKED.match(text):
            # The end of an address that was wrapped, as in "> wrote:", is no quote yet.
            introduced = introduced and WRAPPED_END.fullmatch(text) is not None
            yield QUOTE
        elif OUR_MAIL_MARK in text:
            break
        elif not text:
            yield ""
        elif _introduces(text) or _opens_introduction(folded[number : number + 3]):
            introduced = True
        elif not introduced:
            yield lines[number]
        elif not (LABELLED.match(text) or "@" in text or text.endswith(":")):
            break
    else:
        return
    below = zip(lines[number:], folded[number:], strict=True)
    yield from (line for line, text in below if anywhere("postscript").match(text))


def _introduces(text: str) -> bool:
    """An attribution is known by its verb or, in any language, by its date and address."""
    if INTRODUCTION.match(text) or MID_LINE.search(text):
        return True
    if text.endswith(":"):
        return bool(
            "@" in text
            or text.endswith(">:")
            or WROTE.search(text)
            or (DATE.search(text) and (TIME.search(text) or "lamapost" in text))
        )
    if DATED.fullmatch(text) and DATE.search(text) and TIME.search(text):
        return True
    return _names_sender(text) and bool(
        ENDS_IN_WROTE.search(text) or (DATE.search(text) and TIME.search(text))
    )


def _opens_introduction(lines: list[str]) -> bool:
    """A wrapped attribution or a block of headers, which the first line alone does not show."""
    if all(lines) and DATE.search(lines[0]) and TIME.search(lines[0]) and lines[-1].endswith(":"):
        return DATE.search(lines[-1]) is None
    if _names_sender(lines[0]) and lines[1:] and lines[1].endswith(":") and DATE.search(lines[1]):
        return "@" not in lines[1] and not WROTE.search(lines[1])
    return _names_sender(lines[0]) and len(lines) == 3 and all(map(LABELLED.match, lines))


def _names_sender(text: str) -> bool:
    return "@" in text or "lamapost" in text
