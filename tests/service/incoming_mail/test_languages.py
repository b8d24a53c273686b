"""Replies in each language, from the mail to the move."""

import pytest

from lamapost_service.grammar.detection import languages_of
from lamapost_service.i18n.command_words import spellings
from lamapost_service.i18n.languages import LOCALES
from lamapost_service.incoming_mail.reading import read
from lamapost_service.invitations import site as site_invitations
from tests.service.incoming_mail.post import answer, text
from tests.service.incoming_mail.reading.mails import mail, outcome

GUEST = "guest@example.org"
OURS = "Du bist dran.\n4 legen\naussteigen\nme planto"
FROM = "lamapost <play+abc@example.net>"


def reading(body, locale, headers=""):
    return read(mail(body, headers)).expected_in(locale)


@pytest.mark.parametrize("reader", LOCALES)
def test_every_languages_commands_work_for_everyone(reader):
    for locale in LOCALES:
        for name, spelling in spellings(locale).items():
            typed = spelling.format({"language": "de", "ahead": "B: 4"}.get(name, "8"))
            assert outcome(reading(typed, reader)) == outcome(reading(typed, locale)) != "", typed


@pytest.mark.parametrize(
    ("body", "expected", "chosen"),
    [
        ("I'll play the 4. Halt", "en", ("en",)),
        ("Jugo el 4, gràcies", "en", ("ca",)),
        ("Robo una carta", "es", ("es",)),
        ("Robo una carta", "ca", ("ca",)),
        ("Tiro el cuatro, gràcies", "ca", ("ca", "es")),
        ("Ich ziehe, thanks", "de", ("de", "en")),
        ("4", "ja", ("ja", "en")),
    ],
)
def test_a_language_has_a_say_only_where_the_reply_shows_it(body, expected, chosen):
    assert languages_of([body], [expected]) == chosen


def test_a_filler_of_another_language_does_not_excuse_a_second_thought():
    assert outcome(reading("Ich lege die 4\nEben", "de")) == "play 4"
    assert outcome(reading("I'll play the 4\nEben", "en")) == "?play 4"


@pytest.mark.parametrize(
    "head",
    [
        f"Am So., 3. Jan. 2027 um 12:00 Uhr schrieb {FROM}:",
        "Am So., 3. Jan. 2027 um 12:00 Uhr schrieb lamapost <\nplay+abc@example.net>:",
        f"Am 03.01.2027 um 12:00 schrieb {FROM}:",
        "Am 03.01.27, 12:00 schrieb lamapost",
        f"Am Sonntag, 3. Januar 2027 um 12:00:05 MEZ hat {FROM} Folgendes geschrieben:",
        f"Gesendet: Sonntag, 03. Januar 2027 um 12:00 Uhr\nVon: {FROM}\nAn: anna@gmx.de",
        f"-----Ursprüngliche Nachricht-----\nVon: {FROM}\nBetreff: Du bist dran",
        f"-----Original-Nachricht-----\nBetreff: Du bist dran\nDatum: 2027-01-03\nVon: {FROM}",
        "Von meinem/meiner Galaxy gesendet\n\n-------- Ursprüngliche Nachricht --------",
        "--\nDiese Nachricht wurde von meinem Android Mobiltelefon mit WEB.DE Mail gesendet.\n"
        f"Am 03.01.27, 12:00 schrieb {FROM}:",
        "Gesendet mit der Telekom Mail App\n<https://example.org>\n\n--- Original-Nachricht ---",
        f"Holen Sie sich Outlook für iOS<https://example.org>\n{'_' * 32}\nVon: {FROM}",
        "El dom, 3 ene 2027 a las 12:00, lamapost (<play+abc@example.net>)\nescribió:",
        f"Enviado desde mi iPhone\n\nEl 3 ene 2027, a las 12:00, {FROM} escribió:",
        f"En domingo, 3 de enero de 2027, 12:00:05 CET, {FROM} escribió:",
        f"De: {FROM}\nEnviado el: domingo, 3 de enero de 2027 12:00\nPara: Ana",
        f"Enviado desde mi Galaxy\n\n-------- Mensaje original --------\nDe: {FROM}",
    ],
)
@pytest.mark.parametrize("mark", ["", "> "])
def test_a_mail_programs_quote_and_signature_are_set_aside(head, mark):
    quote = "".join(f"{mark}{line}\n" for line in OURS.splitlines())
    assert outcome(reading(f"ziehen\n\n{head}\n\n{quote}", "de")) == "draw"
    assert outcome(reading(f"{head}\n\n{quote}", "es")) == ""


@pytest.mark.parametrize(
    ("subject", "automatic"),
    [
        ("Automatische Antwort: Du bist dran", True),
        ("Abwesenheitsnotiz", True),
        ("Ich bin nicht im Büro Re: Du bist dran", True),
        ("Außer Haus: Du bist dran", True),
        ("Gelesen: Du bist dran", True),
        ("Respuesta automática: Te toca", True),
        ("Estoy de vacaciones Re: Te toca", True),
        ("AW: Du bist dran in „Im Urlaub“", False),
        ("RE: Te toca en «Fuera de la oficina»", False),
    ],
)
def test_an_out_of_office_answer_is_known_by_its_subject(subject, automatic):
    assert reading("4", "de", f"Subject: {subject}\n").automatic == automatic


@pytest.mark.parametrize(
    ("named", "reply", "locale"),
    [
        (None, "Ja, ich bin dabei!", "de"),
        (None, "ja", "de"),
        (None, "Me apunto\n\nSent from my iPhone", "es"),
        (None, "¡Sí, me apunto! Besos", "es"),
        (None, "M'hi apunto!", "ca"),
        (None, "参加します", "ja"),
        (None, "Count me in", "en"),
        (None, "ok", "en"),
        ("en", "Ja, ich bin dabei!", "en"),
        ("ca", "Me apunto, gracias", "ca"),
    ],
)
def test_a_guest_gets_the_language_that_they_wrote_in_unless_one_was_named(
    world, anna, named, reply, locale
):
    anna.create({"email": GUEST} | ({"locale": named} if named else {}))
    answer(world, world.mails("invitation")[-1], reply)
    done = world.mails("done")[-1]
    assert done["Content-Language"] == locale and "idioma Español" in text(done)
    assert answer(world, done, "idioma Español")[-1]["Content-Language"] == "es"


@pytest.mark.parametrize(("named", "locale"), [("", "de"), ("en", "en")])
def test_so_does_someone_who_is_invited_to_the_site(world, named, locale):
    site_invitations.invite(world.site, [site_invitations.Newcomer(GUEST, named)], False, world.now)
    (done,) = answer(world, world.mails(to=GUEST)[-1], "Ich mache gerne mit.")
    assert done["Content-Language"] == locale and "language English" in text(done)


def test_a_player_keeps_their_language_whatever_they_answer_in(world, anna, hide):
    anna.create(hide)
    answer(world, world.mails("invitation")[-1], "Ich bin dabei")
    assert hide.get("/me")["locale"] == "en"
    assert "Sprache Deutsch" not in text(world.mails("done")[-1])


@pytest.mark.parametrize(
    "typed", ["neues Spiel mit hide und Anfänger-Bot", "partida nueva hide y bot fácil"]
)
def test_opponents_are_listed_in_any_language(world, anna, hide, typed):
    hide.create(anna)
    answer(world, world.mails("invitation")[-1], typed)
    (match,) = anna.get("/matches")["items"]
    assert [seat["level"] for seat in match["games"][0]["seats"]] == [None, None, "easy"]
