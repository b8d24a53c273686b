"""What an answer says of each command: what was done, why not, or what may have been meant."""

from collections.abc import Mapping, Sequence

from lamapost_engine import Action
from lamapost_service.games.model.view_types import View
from lamapost_service.i18n import durations
from lamapost_service.i18n.command_words import MOVES, spellings
from lamapost_service.i18n.languages import translations
from lamapost_service.jobs.payloads import MailPayload, Note, OfferedTalk
from lamapost_service.notifications.outgoing_mail.writing import position
from lamapost_service.notifications.outgoing_mail.writing.blocks import (
    Block,
    Button,
    Buttons,
    Lines,
    Notice,
    Text,
)
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.notifications.outgoing_mail.writing.words import Words


def add(letter: Letter) -> None:
    """Notes about one round of a match are listed by round, below the others."""
    _, by_round = letter.words, []
    for note in letter.job.data.get("told", ()):
        sentence = _sentence(_, note)
        if label := note.get("command", ("", "", ""))[2]:
            by_round.append(_("Round %(label)s. %(what)s", label=label, what=sentence))
        else:
            letter.add(Notice(sentence))
    if by_round:
        letter.add(Lines(_("Your reply, round by round"), sorted(by_round)))


def offers_in(data: MailPayload) -> list[list[str]]:
    """Each as its name, its argument and its round's label."""
    fields = data.get("offer") or []
    return [fields[start : start + 3] for start in range(0, len(fields), 3)]


def offer(
    letter: Letter, commands: Sequence[Sequence[str]], waiting: Mapping[str, View] | None = None
) -> None:
    """Puts the question first. The letter must take replies already, for its buttons' sake."""
    _, waiting = letter.words, waiting or {}
    meant = _.listed([typed(_, *command) for command in commands])
    question = _("Did you mean %(command)s? Reply %(yes)s.", command=meant, yes=_.typed("yes"))
    buttons = [
        position.button_for(letter, waiting[label], Action(name, card or None))
        for name, card, label in commands
        if name in MOVES and label in waiting
    ]
    if not buttons or (not letter.site.settings.mail_links and len(buttons) > 1):
        buttons = [Button(_("Yes"), letter.mailto("yes"))]
    letter.blocks[:0] = [Notice(question), Buttons(buttons, [])]


def offer_talk(letter: Letter, talk: OfferedTalk, place: int, later: bool) -> None:
    """Asks at this place among the blocks or, if the letter has another question, `later`."""
    _ = letter.words
    if later:
        kept = _("Your other words have not gone to the table. After your reply we ask about them.")
        letter.add(Text(kept, small=True))
        return
    yes, no = _.typed("yes"), _.typed("no")
    question = [_("Send these words to the table? Reply %(yes)s or %(no)s.", yes=yes, no=no)]
    if letter.view and letter.view["visibility"] == "public":
        question.append(_("This game is public, so anyone can read them."))
    buttons = [Button(_("Yes"), letter.mailto("yes")), Button(_("No"), letter.mailto("no"), False)]
    blocks: list[Block] = [
        Lines(_("You wrote"), talk["text"].splitlines()),
        Notice(_.joined(question)),
        Buttons(buttons, []),
    ]
    if talk["decides"]:
        lasting = _(
            "Your answer also holds in future. After %(yes)s, what you write beside a move goes "
            "straight to a private table. After %(no)s, it is left out. Your settings can "
            "change that.",
            yes=yes,
            no=no,
        )
        blocks.append(Text(lasting, small=True))
    letter.blocks[place:place] = blocks


def _sentence(_: Words, note: Note) -> str:
    """In a note, a placeholder that is named after a command stands for its spelling."""
    message = translations(_.locale).gettext(note["message"])
    facts = durations.in_language(_.locale, note.get("facts", {}))
    name, argument, label = note.get("command", ("", "", ""))
    command = name and typed(_, name, argument, label if name == "ahead" else "")
    if note.get("refused"):
        why = message % facts if facts else message
        if command:
            return _("We could not do %(command)s. %(why)s", command=command, why=why)
        return _("That did not work. %(why)s", why=why)
    if isinstance(example := facts.get("example"), list):
        facts["example"] = typed(_, *example)
    if isinstance(moves := facts.get("moves"), list):
        facts["moves"] = _.listed([typed(_, *each) for each in moves])
    if isinstance(until := facts.get("until"), str):
        facts["until"] = _.moment(until)
    spelt = {each: _.typed(each) for each in spellings(_.locale)}
    return message % {**spelt, "command": command, **facts}


def typed(_: Words, name: str, argument: str, label: str = "") -> str:
    if name == "ahead" and argument:
        return _.typed(name, _.line(argument, label=label))
    known = spellings(_.locale)
    forms = (f"{name} {argument}", f"{name} N") if argument else ()
    form = next((each for each in forms if each in known), name)
    text = _.spelling(form, argument).strip()
    return _("“%(text)s”", text=": ".join(filter(None, (label, text))))
