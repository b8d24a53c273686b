"""The command `ahead`, which answers the question that a turn mail asked about a later turn."""

from lamapost_engine import Action
from lamapost_service.games import questions
from lamapost_service.games.model.view_types import you_in
from lamapost_service.i18n.languages import N_
from lamapost_service.incoming_mail import pending
from lamapost_service.incoming_mail.context import Context
from lamapost_service.incoming_mail.requests import Request

_NOT_ASKED = N_("That mail asked no question about this round, so nothing has changed.")
_NO_CHOICE = N_("Answer its question with one of its choices, as in %(example)s.")
_TURN_HAS_COME = N_("Your turn has come, so please send your move.")


def answer(context: Context, request: Request) -> None:
    question_id, label = pending.question(context.mail_token) or ("", "")
    view = context.rounds().get(label)
    if not (question_id and view and view["you"]) or request.label not in ("", label):
        context.answer.explain(_NOT_ASKED, request)
    elif not request.argument:
        context.answer.explain(_NO_CHOICE, example=["ahead", "draw", label])
    elif you_in(view)["legal_actions"]:
        # Routine would play the answer at once, on a position that its writer has not seen.
        context.answer.explain(_TURN_HAS_COME, request._replace(label=label))
    else:
        action = Action(*request.argument.split())
        questions.answer(*context.player, view["id"], question_id, action, context.now)
        message = N_("Routine has your answer, and uses it if that turn comes.")
        context.answer.mention(message, request._replace(label=label))


def meant_by(context: Context, move: Request) -> Request | None:
    """A move for the round that the mail only asked about is most likely the answer."""
    asked = pending.question(context.mail_token)[1:]
    if asked != [move.label] or move.label in context.turns:
        return None
    return Request("ahead", str(move.action), move.label)
