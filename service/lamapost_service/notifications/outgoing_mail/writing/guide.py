"""The rules and the commands, short enough for a mail."""

from lamapost_service.i18n.languages import LOCALES
from lamapost_service.notifications.outgoing_mail.writing import notes
from lamapost_service.notifications.outgoing_mail.writing.blocks import Lines
from lamapost_service.notifications.outgoing_mail.writing.words import Words


def rules(_: Words, ends_at: int | None) -> Lines:
    """`ends_at` is None for a match."""
    lines = [
        _("Get rid of your cards. On your turn, play one, draw one or quit the round."),
        _("A card fits if it equals the top card or comes next: 1 2 3 4 5 6 llama 1."),
        _("When a round ends, each value left in your hand costs points once. A llama costs 10."),
        _("Empty your hand, and you lose 10 of your points, or 1 if you have fewer than 10."),
    ]
    if ends_at is None:
        lines.append(_("This counts against your total, so a later round can turn the 1 into 10."))
        lines.append(_("The rounds are added up, and the fewest points win."))
    else:
        end = _(
            "The game ends when someone has %(points)d points. Fewest points wins.", points=ends_at
        )
        lines.append(end)
    return Lines(_("How to play"), lines)


def commands(_: Words) -> Lines:
    moves = _.listed([_.typed(move) for move in ("play 4", "play llama", "draw", "quit")], True)
    answers = _.listed([_.typed("join"), _.typed("decline")], True)
    meanings = {
        moves: _("your move"),
        notes.typed(_, "draw", "", "B"): _("your move in round B of a match; one line a round"),
        _.typed("routine"): _("have routine take your obvious turns, all game long"),
        _.typed("routine N", 12): _("the same, but draw unasked only above 12 points"),
        _.typed("auto"): _("have routine take every turn for the rest of this round"),
        _.typed("auto N", 8): _("the same, but when no card fits, quit at 8 points or less"),
        _.typed("manual"): _("switch routine off"),
        notes.typed(_, "ahead", "draw", "B"): _("answer a mail's question about a later turn"),
        _.typed("back"): _("take your seat back from the stand-in"),
        _.typed("status"): _("see how the game stands"),
        _.typed("say", "…"): _("talk to the table"),
        _.typed("pause"): _("ask the table for a pause"),
        _.typed("resume"): _("end the pause"),
        _.typed("rematch"): _("once the game is over, invite the same table again"),
        _.typed("new game", "…"): _("start a match; give names or addresses, with commas"),
        _.typed("games"): _("list your games"),
        _.typed("holiday", 14): _("have all your games wait for 14 days; 0 ends the holiday"),
        _.typed("rename", "…"): _("change your name"),
        _.typed("timezone", "Asia/Tokyo"): _("change your time zone"),
        _.typed("language", " / ".join(LOCALES)): _("change the language"),
        answers: _("answer an invitation"),
        _.typed("confirm"): _("confirm an address"),
        _.listed([_.typed("yes"), _.typed("no")], True): _("take or leave what our answer offered"),
        _.typed("unsubscribe"): _("stop these mails"),
        _.typed("subscribe"): _("get a mail for each turn again"),
        _.typed("delete"): _("delete your account, after we have asked once more"),
        _.typed("operator"): _("pass the words that our answer quoted to the operator"),
        _.typed("help"): _("get this list"),
    }
    lines = [f"{typed}: {meaning}" for typed, meaning in meanings.items()]
    return Lines(_("What you can reply, each on a line of its own"), lines)
