"""The page behind the link that `lamapost setup` prints."""

from flask import request
from werkzeug import Response

from lamapost_service.accounts import tokens
from lamapost_service.inputs.players import NewPlayer
from lamapost_service.moderation import operators
from lamapost_service.web.account.entrance import enter, refuse_other_sites
from lamapost_service.web.forms import attempt, browser_zone, filled, see, typed
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, check_form, links, open_link
from lamapost_service.web.visits import recognise, this_page


@links.route(f"/{operators.LINK}/<token>", methods=GET_AND_POST)
def first_operator(token: str) -> Response:
    visit, mail_token = open_link(operators.LINK, token)
    recognise(visit)
    site, visit.by_link = visit.site, not visit.signed_in
    if request.method == "POST":
        refuse_other_sites()
        with attempt():
            if visit.signed_in:
                check_form()
                with tokens.acting_as(site, visit.caller):
                    operators.become_first(site, token, visit.player, visit.now)
                return see(f"{request.script_root}/admin")
            given = {**typed("name", "password"), **filled("email"), "locale": visit.locale}
            wanted = NewPlayer().load({**given, "timezone": browser_zone() or "UTC"})
            sign_in = operators.sign_up_first(site, token, visit.client, visit.now, **wanted)
            return enter(sign_in, "/admin")
    return page("admin/first_operator", address=mail_token.address, come_back_to=this_page())
