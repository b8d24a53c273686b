"""A league's settings, as it is made and later. Its members come on the next page."""

from collections.abc import Mapping

from flask import flash, request, url_for
from werkzeug import Response

from lamapost_service.common.values import TableSettings
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.leagues import LeagueChange, NewLeague
from lamapost_service.leagues import changes, organising, storage, views
from lamapost_service.web.forms import Forms, see, typed, whole
from lamapost_service.web.lobby.new_game import turn_times
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, private
from lamapost_service.web.visits import Visit, this_visit
from lamapost_service.web.wording import duration

forms, change_forms = Forms(), Forms()


@private.route("/leagues/new", methods=GET_AND_POST)
def new_league() -> Response:
    visit = this_visit()
    plan = organising.LeaguePlan("")
    return forms.submit(visit) or _show(visit, vars(plan), organising.usual_game(visit.site, plan))


@private.route("/leagues/<league_id>/settings", methods=GET_AND_POST)
def league_settings(league_id: str) -> Response:
    visit = this_visit()
    storage.require_organiser(visit.site, storage.load(visit.site, league_id), visit.player)
    league = views.get(visit.site, visit.player, league_id)
    return change_forms.submit(visit, league) or _show(visit, league, league["game"])


def _show(visit: Visit, league: Mapping[str, object], game: TableSettings) -> Response:
    paces, _ = turn_times(visit)
    paces.setdefault(game["turn_seconds"], duration(game["turn_seconds"]))
    return page("leagues/settings", league=league, game=game, paces=paces)


@forms
def plan_league(visit: Visit) -> Response:
    playing = [{"player_id": visit.player}] if "playing" in request.form else []
    plan = NewLeague().load(_names() | _stages() | {"members": playing})
    league, _ = organising.create(visit.site, visit.player, plan, visit.now)
    return see(url_for("private.league_members", league_id=league["id"]))


@change_forms
def change_league(visit: Visit, league: views.League) -> Response:
    given = _names() | (_stages() if league["status"] in ("waiting", "active") else {})
    changes.correct(visit.site, visit.player, league["id"], LeagueChange().load(given))
    flash(N_("Saved."))
    return see(url_for("private.league", league_id=league["id"]))


def _names() -> dict[str, object]:
    return {**typed("name"), "visibility": "public" if "public" in request.form else "private"}


def _stages() -> dict[str, object]:
    game = {
        "turn_seconds": whole("turn_seconds"),
        "routine": "routine" in request.form,
        "rated": "rated" in request.form,
        "rounds_at_once": None if request.form.get("kind") == "classic" else whole("kind"),
    }
    if game["rounds_at_once"] is None and request.form.get("ends_at"):
        game["ends_at"] = whole("ends_at")
    return {**{each: whole(each) for each in ("table_size", "stages", "stage_days")}, "game": game}
