"""A league's own page, and the list of one's leagues."""

from flask import request
from werkzeug import Response

from lamapost_service.i18n.languages import N_
from lamapost_service.leagues import members, organising, standings, views
from lamapost_service.web.forms import Forms
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, open_to, private
from lamapost_service.web.visits import Visit, this_visit

forms = Forms()


@private.get("/leagues")
def leagues() -> Response:
    visit = this_visit()
    found = views.listing(visit.site, visit.player, request.args.get("after"))
    return page("leagues/leagues", found=found)


@private.route("/leagues/<league_id>", methods=GET_AND_POST)
@open_to("anyone")
def league(league_id: str) -> Response:
    visit = this_visit()
    return forms.submit(visit, league_id) or _show(visit, league_id)


@private.get("/leagues/<league_id>/standings.csv")
@open_to("anyone")
def standings_csv(league_id: str) -> Response:
    visit = this_visit()
    text = standings.as_csv(views.get(visit.site, visit.reader, league_id)["standings"])
    headers = {"Content-Disposition": 'attachment; filename="standings.csv"'}
    # The mark at the start makes Excel read it as UTF-8.
    return Response(text.encode("utf-8-sig"), headers=headers, mimetype="text/csv")


def _show(visit: Visit, league_id: str) -> Response:
    shown = views.get(visit.site, visit.reader, league_id)
    names = {each["player_id"]: each["name"] for each in shown["standings"]}
    return page("leagues/league", league=shown, names=names)


@forms
def join_league(visit: Visit, league_id: str) -> str:
    members.join(visit.site, visit.player, league_id, visit.now)
    return N_("You have joined the league.")


@forms
def decline_league(visit: Visit, league_id: str) -> None:
    members.decline(visit.site, visit.player, league_id, visit.now)


@forms
def start_league(visit: Visit, league_id: str) -> str:
    organising.start(visit.site, visit.player, league_id, visit.now)
    return N_("The league has started. From here on it runs by itself.")


@forms
def cancel_league(visit: Visit, league_id: str) -> None:
    organising.cancel(visit.site, visit.player, league_id, visit.now)
