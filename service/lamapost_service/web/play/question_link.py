"""The page on which a mail's question ahead is answered, with one press."""

from flask import request
from werkzeug import Response

from lamapost_engine import view
from lamapost_engine.questions import question_about
from lamapost_service.games import questions, tables
from lamapost_service.inputs.play import QuestionAnswer
from lamapost_service.web.forms import attempt
from lamapost_service.web.play.moving import action_named
from lamapost_service.web.play.standing_orders import question_text
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, links, open_link
from lamapost_service.web.wording import gettext


@links.route("/ahead/<token>", methods=GET_AND_POST)
def ahead(token: str) -> Response:
    visit, mail_token = open_link("ahead", token)
    assert mail_token.pending is not None
    game_id, (_name, question_id, top) = str(mail_token.game_id), mail_token.pending[0]
    answered = False
    if request.method == "POST":
        with attempt():
            action = action_named(request.form.get("answer", ""))
            given = QuestionAnswer().load({"id": question_id, "action": action})
            questions.answer(
                visit.site, visit.player, game_id, question_id, given["action"], visit.now
            )
            visit.notes.append(gettext("Routine will do as you say."))
            answered = True
    board = tables.look_at_board(visit.site, game_id)
    seen = view(board.started, tables.own_seat(board.table, visit.player).seat)
    # A link may have been forwarded, so it shows only the hand that its mail showed.
    is_open = board.status == "active" and questions.id_of(board, seen, top or None) == question_id
    return page(
        "links/ahead",
        name=board.table.name,
        label=board.label,
        question=question_text(top or None, seen.hand),
        answered=answered,
        hand=seen.hand if is_open else None,
        choices=[each.to_json() for each in question_about(seen, top or None).choices],
    )
