"""A league's own page, and the list of one's leagues."""

from flask import flash, request, url_for
from werkzeug import Response

from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.leagues import NewAnnouncement, NextSeason
from lamapost_service.leagues import announcements, changes, members, organising, standings, views
from lamapost_service.web.forms import Forms, filled, see, typed
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, open_to, private
from lamapost_service.web.visits import Visit, this_visit

forms = Forms()
_ROWS, _FEW_ROWS, _TABLES = 60, 10, 15


@private.get("/leagues")
def leagues() -> Response:
    visit = this_visit()
    found = views.listing(visit.site, visit.player, request.args.get("after"))
    return page("leagues/leagues", found=found, public=False)


@private.get("/leagues/public")
@open_to("watchers")
def public_leagues() -> Response:
    visit = this_visit()
    found = views.listing(visit.site, visit.reader, request.args.get("after"), public=True)
    return page("leagues/leagues", found=found, public=True)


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
    written = announcements.listing(visit.site, visit.reader, league_id, limit=5)["items"]
    next_name = views.name(visit.site, visit.reader, shown["next_season"] or "")
    return page(
        "leagues/league",
        league=shown,
        names=names,
        **_part(shown, visit.reader),
        announcements=written,
        next_season=next_name,
        next_name=changes.next_name(shown["name"]),
    )


def _part(league: views.League, reader: str) -> dict[str, object]:
    """A large league shows its first rows and tables and the reader's own, with links to more."""
    rows, asked = league["standings"], request.args.get("stage", type=int)
    stage = asked if asked and 1 <= asked <= league["stage"] else league["stage"]
    tables = list(enumerate((each for each in league["tables"] if each["stage"] == stage), 1))
    all_rows, all_tables = "standings" in request.args, asked is not None
    most_rows = len(rows) if all_rows else _FEW_ROWS if all_tables and len(rows) > _ROWS else _ROWS
    most_tables = len(tables) if all_tables else 0 if all_rows else _TABLES
    return {
        "rows": [
            row for at, row in enumerate(rows) if at < most_rows or row["player_id"] == reader
        ],
        "stage": stage,
        "tables": [
            (n, each) for n, each in tables if n <= most_tables or reader in each["players"]
        ],
        "table_count": len(tables),
    }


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


@forms
def announce(visit: Visit, league_id: str) -> str:
    text = NewAnnouncement().load(typed("text"))["text"]
    announcements.announce(visit.site, visit.player, league_id, text, visit.now)
    return N_("Your message is on this page, and goes to the members who get mail.")


@forms
def next_season(visit: Visit, league_id: str) -> Response:
    given = NextSeason().load(filled("name"))
    made = changes.next_season(visit.site, visit.player, league_id, visit.now, **given)
    return see(url_for("private.league_members", league_id=made["id"]))


@forms
def delete_league(visit: Visit, league_id: str) -> Response:
    changes.delete(visit.site, visit.player, league_id)
    flash(N_("The league is deleted."))
    return see(url_for("private.leagues"))
