"""A waiting game: filling its seats, joining it, giving up a seat, and calling it off."""

from contextlib import suppress

from lamapost_service.accounts import children, rights
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.games import seats, tables, views
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Table
from lamapost_service.games.model.view_types import View
from lamapost_service.i18n.languages import N_
from lamapost_service.lobby import invitations, starting
from lamapost_service.lobby.plans import Opponent
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.invitations import Invitation


def fill(site: Site, table: Table, seat: Seat, opponent: Opponent, now: float) -> None:
    """Give an empty seat to any kind of opponent. Then call `seats.find_owners`."""
    if "bot" in opponent:
        if table.rated:
            raise InvalidField("rated", N_("Only games among people can be rated."))
        seat.state, seat.level = "joined", opponent["bot"]
    elif "open" not in opponent:
        _invite(site, table, seat, invitation_for(site, table, opponent), now)


def invitation_for(site: Site, table: Table, person: Opponent) -> Invitation:
    organiser = people.get(site.db, table.organiser_id)
    if "player_id" not in person:
        # A guest's rematch names its players by id, and can invite nobody new.
        rights.require(site, organiser.id, "organise")
    return invitations.new(site, organiser, person, "opponents", own_child=True)


def _invite(site: Site, table: Table, seat: Seat, invitation: Invitation, now: float) -> None:
    if player_id := invitation.player_id:
        has_seat = table.seat_naming(player_id) is not None
    else:
        is_own = people.owner_of(site.db, str(invitation.key)) == table.organiser_id
        has_seat = any(each.address == invitation.key for each in table.seats) or (
            is_own and table.seat_of(table.organiser_id) is not None
        )
    if has_seat:
        raise InvalidField("opponents", N_("Each person can have only one seat, you included."))
    if player_id:
        if other := table.seat_of(player_id):
            # A refusal would tell whose that address is. Its seat is freed when they join.
            other.player_id = other.person = None
        seats.assign(site, seat, player_id)
        if seat.person and seat.person.guardian_id:
            _sit_child_down(table, seat, "opponents", now)
            return
    seat.state, seat.invitation = "invited", invitation._replace(game_id=table.id, seat=seat.seat)
    table.emit({"type": "invited", "seat": seat.seat}, now)
    table.notify("invitation", seat, invitation.id)


def join(
    site: Site,
    player_id: str,
    game_id: str,
    now: float,
    invite_code: str | None = None,
    entropy: str | None = None,
) -> View:
    with tables.change(site, game_id, now) as table:
        has_code = views.has_code(table, invite_code)
        seat = table.seat_of(player_id) if has_code else tables.reader(table, player_id)
        if seat is not None:
            tables.own_seat(table, player_id)
        elif table.status != "cancelled":
            _require_right_to_join(site, table, player_id, has_code)
            seat = _free_seat(table, player_id, has_code)
            require_welcome(site, table, player_id, has_code)
            if not (has_code or seat.invitation or player_id == table.organiser_id):
                _require_at_home(site, player_id, now)
        if seat is None or seat.state in ("open", "invited"):
            _require_open(table)
            assert seat is not None
            if seat.address:
                rights.admit_guest(site, player_id)
            if seat.invitation:
                seat.invitation = seat.invitation._replace(state="accepted", player_id=player_id)
            seats.assign(site, seat, player_id)
            seat.state, seat.entropy = "joined", entropy or ""
            table.emit({"type": "joined", "seat": seat.seat}, now)
            starting.start_if_full(table, now)
        if table.status == "waiting":
            free_second_seats(site, table, now)
    return views.seen_by(player_id, table.board(game_id))


def join_child(
    site: Site,
    guardian_id: str,
    child_id: str,
    game_id: str,
    now: float,
    invite_code: str | None = None,
    entropy: str | None = None,
    offered: int | None = None,
) -> View:
    """Seat a child where the guardian could sit: in a free seat, or the one they are invited to.

    `offered` is the seat of a mailed invitation whose link the guardian holds. Gives the child's
    view.
    """
    with children.own(site, guardian_id, child_id), tables.change(site, game_id, now) as table:
        if table.seat_of(child_id) is None:
            if offered is None:
                seat = _seat_for_child(table, guardian_id, views.has_code(table, invite_code))
            else:
                seat = table.seats[offered]
            _require_open(table)
            require_welcome(site, table, guardian_id, has_code=True)
            fresh = clear(table, seat)
            fresh.entropy = entropy or ""
            seats.assign(site, fresh, child_id)
            _sit_child_down(table, fresh, "player_id", now)
            starting.start_if_full(table, now)
    return views.seen_by(child_id, table.board(game_id))


def bring_children(site: Site, guardian_id: str, old: Table, rematch: Table, now: float) -> None:
    """Nobody else can invite them, so they come to a rematch with their guardian."""
    for seat in old.people:
        if seat.person and seat.person.guardian_id == guardian_id:
            with suppress(ServiceError):
                child_id = str(seat.player_id)
                join_child(site, guardian_id, child_id, rematch.id, now, rematch.invite_code)


def _seat_for_child(table: Table, guardian_id: str, has_code: bool) -> Seat:
    """A free seat comes first, so that the guardian can still take their own."""
    own = table.seat_of(guardian_id) if has_code else tables.reader(table, guardian_id)
    _require_fit_for_children(table, "player_id")
    may_bring = has_code or guardian_id == table.organiser_id
    found = [seat for seat in table.seats if seat.state == "open" and may_bring]
    if found := [*found, *([own] if own and own.state == "invited" else [])]:
        return found[0]
    raise ServiceError("no_free_seat", N_("Every seat in this game is taken."))


def _sit_child_down(table: Table, seat: Seat, field: str, now: float) -> None:
    _require_fit_for_children(table, field)
    seat.state = "joined"
    table.emit({"type": "joined", "seat": seat.seat}, now)


def _require_fit_for_children(table: Table, field: str) -> None:
    if table.visibility == "public" or table.rated:
        raise InvalidField(field, invitations.NOT_FOR_CHILDREN)


def has_seat_for(site: Site, player_id: str, game_id: str, code: str | None) -> bool:
    """Whether an open seat of a waiting game is one that this player could take."""
    table = tables.look_at(site, game_id)
    with suppress(ServiceError):
        has_code = views.has_code(table, code)
        _require_open(table)
        _require_right_to_join(site, table, player_id, has_code)
        return bool(_free_seat(table, player_id, has_code))
    return False


def is_full(site: Site, game_id: str) -> bool:
    """Whether a game goes ahead with no seat left. One that is cancelled or deleted does not."""
    with suppress(ServiceError):
        table = tables.look_at(site, game_id)
        return table.status != "cancelled" and all(seat.state != "open" for seat in table.seats)
    return False


def look_by_code(site: Site, game_id: str, code: str | None) -> View | None:
    """A spectator's view, if this is the code of the game's share link."""
    with suppress(ServiceError):
        if code and views.has_code(table := tables.look_at(site, game_id), code):
            return views.render(table.first, None)
    return None


def _require_open(table: Table) -> None:
    tables.require_status(table, "waiting")
    if table.organiser.disabled_at:
        raise ServiceError("forbidden", N_("You cannot join this game."))


def _require_right_to_join(site: Site, table: Table, player_id: str, has_code: bool) -> None:
    rights.require(site, player_id, "play_on" if table.live and has_code else "join")


def _free_seat(table: Table, player_id: str, has_code: bool) -> Seat:
    is_asked = has_code or player_id == table.organiser_id
    free = [seat for seat in table.seats if seat.state == "open"]
    own = [seat for seat in free if seat.invitation and seat.invitation.player_id == player_id]
    if found := [*own, *(seat for seat in free if is_asked or seat.is_for_anyone)]:
        return found[0]
    raise ServiceError("no_free_seat", N_("Every seat in this game is taken."))


def _require_at_home(site: Site, player_id: str, now: float) -> None:
    holiday = people.get(site.db, player_id).holiday
    if holiday and holiday["games"] == "wait" and now < holiday["until"]:
        message = N_(
            "Your games wait for your holiday, so you would hold this table up. "
            "End the holiday in your settings first, or ask the organiser for an invitation."
        )
        raise ServiceError("forbidden", message)


def free_second_seats(site: Site, table: Table, now: float) -> None:
    """Someone who has joined needs no seat that is held for an address of theirs."""
    joined = {seat.player_id for seat in table.people}
    for seat in table.seats:
        if seat.address and people.owner_of(site.db, seat.address) in joined:
            seat.invitation = None
            vacate(table, seat, now)


def decline(site: Site, player_id: str, game_id: str, now: float) -> View:
    """Turn an invitation down, or give a seat up before the game starts."""
    with tables.change(site, game_id, now) as table:
        give_up(table, tables.own_seat(table, player_id), now)
    return views.render(table.first, None)


def give_up(table: Table, seat: Seat, now: float) -> None:
    tables.require_status(table, "waiting")
    if seat.player_id == table.organiser_id:
        raise ServiceError("forbidden", N_("You made this game. Cancel it instead."))
    vacate(table, seat, now)


def vacate(table: Table, seat: Seat, now: float) -> None:
    clear(table, seat).invitation = seat.invitation and seat.invitation._replace(state="declined")
    table.emit({"type": "declined", "seat": seat.seat}, now)
    table.notify_organiser("declined", seat.seat)


def call_off(
    site: Site, table: Table, now: float, tell_organiser: bool = False, tell_players: bool = True
) -> None:
    """Boards that have been played to their end stay as they are."""
    table.status, table.hold, table.held_at, table.finished_at = "cancelled", None, None, now
    table.emit({"type": "game_cancelled"}, now, if_unfinished=True)
    for board in table.boards:
        board.clock = None
    for seat in table.seats:
        if not (seat.invitation and seat.invitation.is_open):
            seat.invitation = None
        elif tell_players:
            invitations.tell_of_end(site, seat.invitation, "cancelled", now)
    for seat in table.people:
        if tell_players and seat.player_id != table.organiser_id:
            table.notify("cancelled", seat)
    if tell_organiser:
        table.notify_organiser("cancelled")
    table.report_to_league(now)


def take_away(site: Site, table: Table, seat: Seat, now: float) -> None:
    """Tell whoever has joined this seat, or is invited to it, that the organiser takes it back."""
    joined = Invitation("", game_id=table.id, player_id=seat.player_id, state="accepted")
    if invitation := seat.invitation or (seat.player_id and joined):
        invitations.tell_of_end(site, invitation, "withdrawn", now)


def clear(table: Table, seat: Seat) -> Seat:
    """Put an empty seat in this one's place, and give it."""
    if seat.player_id:
        table.unseated.append(seat.player_id)
    table.seats[seat.seat] = Seat(seat.seat)
    return table.seats[seat.seat]


def require_welcome(site: Site, table: Table, player_id: str, has_code: bool) -> None:
    """Whoever has the share link is the organiser's guest, so only the organiser's block counts."""
    seated = [] if has_code else [str(seat.player_id) for seat in table.people]
    if people.is_blocked(site.db, player_id, by=[table.organiser_id, *seated]):
        raise ServiceError("forbidden", N_("You cannot join this game."))
