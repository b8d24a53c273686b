"""Setting up a game, from scratch or as a rematch."""

import secrets

from lamapost_engine.deal import SECRET_BYTES
from lamapost_engine.rules import CLASSIC, ONE_ROUND, classic
from lamapost_service.accounts import rights
from lamapost_service.common.times import DAY
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.games import seats, storage, tables, views
from lamapost_service.games.model.events import Event
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Table
from lamapost_service.games.model.view_types import View
from lamapost_service.i18n.durations import at_least
from lamapost_service.i18n.languages import N_
from lamapost_service.lobby import seating, starting
from lamapost_service.lobby.plans import LIVE_TURN_SECONDS, Opponent, Plan
from lamapost_service.results import records, tallies
from lamapost_service.site import Site
from lamapost_service.store import idempotency, people
from lamapost_service.store.database import new_id

_LONGEST_NAME = 80


def create(
    site: Site, player_id: str, plan: Plan, now: float, key: str | None = None
) -> tuple[View, bool]:
    """Gives the view, and whether this idempotency key had been seen before."""
    rights.require(site, player_id, "organise")
    game_id, expiry = new_id(), now + idempotency.REQUEST_KEYS_LAST
    with site.db.write():
        if key is not None and (
            made := idempotency.claim(
                site.db, (player_id, key), expiry, plan.fingerprint(), game_id
            )
        ):
            return views.get(site, player_id, made), True
        table = _set_up(site, game_id, player_id, plan, now)
        tables.save(site, table, now)
    return views.seen_by(player_id, table.first), False


def rematch(site: Site, player_id: str, game_id: str, now: float, entropy: str = "") -> View:
    """The first to ask invites the others to the same table; whoever asks later joins it."""
    with site.db.write():
        if (old := storage.load_locked(site, game_id)) is None:
            raise tables.no_such_game()
        mine = tables.own_seat(old, player_id)
        rights.require(site, player_id, "play_on")
        seats.require_not_removed(mine)
        records.require_finished(old)
        earlier = old.rematch_for(mine) and storage.load(site, str(old.rematch))
        if not earlier or earlier.status == "cancelled":
            host_id = _host_of_rematch(old)
            plan = _same_plan(site, old, mine, host_id or player_id)
            new = _set_up(site, new_id(), player_id, plan, now, entropy, host_id)
            old.rematch = new.id
            offered: Event = {"type": "rematch_offered", "seat": mine.seat, "rematch": new.id}
            offered["player_id"] = player_id
            old.emit(offered, now)
            # Nobody else can hold the new game yet, and the old one's readers include its own.
            tables.save(site, old, now)
            tables.save(site, new, now)
            if new.organiser_id == player_id:
                return views.seen_by(player_id, new.first)
            earlier = new
    seating.bring_children(site, player_id, old, earlier, now)
    return seating.join(site, player_id, earlier.id, now, earlier.invite_code, entropy)


def _host_of_rematch(old: Table) -> str | None:
    """A live table keeps its host, who starts it and holds its code, whoever taps first."""
    seat = old.seat_of(old.organiser_id)
    is_gone = old.organiser.deleted_at or old.organiser.disabled_at or (seat and seat.stand_in)
    return old.organiser_id if old.live and not is_gone else None


def _same_plan(site: Site, old: Table, asker: Seat, organiser_id: str) -> Plan:
    # A member who was removed from the league leaves no open seat, which they could take.
    others = [seat for seat in old.seats if seat is not asker and not seat.removed_as]
    if not others:
        raise ServiceError(
            "forbidden", N_("Everyone else at this table was removed from its league.")
        )
    return Plan(
        opponents=[_same_again(site, seat, asker, organiser_id) for seat in others],
        name=None if old.daily else _next_name(old.name, tallies.place_in_series(site, old)),
        visibility=old.visibility,
        turn_seconds=max(old.turn_seconds, 0 if old.live else site.settings.min_turn_seconds),
        bank_seconds=old.bank_seconds,
        stand_in_level=old.stand_in_level,
        rated=old.rated or old.over_rating_limit,
        routine=old.routine,
        rounds_at_once=len(old.secrets) if old.rules.one_round else None,
        ends_at=old.rules.shown_ends_at,
        live=old.live,
    )


def _next_name(name: str, place: int) -> str:
    """Only the series' own number is replaced, so "Cup 2027" is followed by "Cup 2027 2"."""
    stem, number = name.removesuffix(f" {place}") if place > 1 else name, f" {place + 1}"
    return stem[: _LONGEST_NAME - len(number)].rstrip() + number


def _same_again(site: Site, seat: Seat, asker: Seat, organiser_id: str) -> Opponent:
    if seat.level:
        return {"bot": seat.level}
    if people.is_blocked(site.db, str(seat.player_id), by=[organiser_id]):
        return {"open": True}
    # A child waits for their guardian's own tap, even at a live table that the guardian hosts.
    guardian_id = seat.person and seat.person.guardian_id
    if guardian_id and not guardian_id == organiser_id == asker.player_id:
        return {"open": True}
    stays = seat.state == "joined" and seat.person and not seat.person.deleted_at
    return {"player_id": seat.player_id} if stays and seat.player_id else {"open": True}


def start_for_league(
    site: Site, league_id: str, organiser_id: str, plan: Plan, now: float
) -> Table:
    """The plan's opponents, named by id, have joined the league and are seated without asking."""
    table = empty_table(site, new_id(), organiser_id, plan, now)
    table.league_id = league_id
    for number, opponent in enumerate(plan.opponents):
        table.seats.append(seat := Seat(number, "joined"))
        seats.assign(site, seat, opponent["player_id"])
    starting.start_if_full(table, now)
    tables.save(site, table, now)
    return table


def require_long_enough(site: Site, turn_seconds: int, field: str = "turn_seconds") -> None:
    if turn_seconds < (least := site.settings.min_turn_seconds):
        raise InvalidField(field, N_("The shortest turn here is %(time)s."), **at_least(least))


def _set_up(
    site: Site,
    game_id: str,
    player_id: str,
    plan: Plan,
    now: float,
    entropy: str = "",
    host_id: str | None = None,
) -> Table:
    """`host_id` organises the table in the player's place, for people who are in one room."""
    table = empty_table(site, game_id, host_id or player_id, plan, now)
    if plan.seated:
        table.seats.append(Seat(0, "joined", entropy=entropy))
        seats.assign(site, table.seats[0], player_id)
    for index, opponent in enumerate(plan.opponents):
        table.seats.append(seat := Seat(len(table.seats)))
        try:
            seating.fill(site, table, seat, opponent, now)
        except InvalidField as refusal:
            refusal.index = index
            raise
    site.limits.spend("games", player_id)
    if host_id:
        # They have the offer on their screens.
        table.new_notices.clear()
    site.limits.spend("invitations", player_id, len(table.new_notices))
    seats.find_owners(site, table, now, tell=False)
    starting.start_if_full(table, now)
    return table


def empty_table(site: Site, game_id: str, organiser_id: str, plan: Plan, now: float) -> Table:
    if plan.live:
        # The site's shortest turn spares its mail server, and a live table sends no turn mail.
        turn_seconds = plan.turn_seconds or LIVE_TURN_SECONDS
    else:
        turn_seconds = plan.turn_seconds or max(DAY, site.settings.min_turn_seconds)
        require_long_enough(site, turn_seconds)
    table = Table(
        id=game_id,
        # Not the organiser's name, which would outlive their account.
        name=plan.name or f"L.L.A.M.A. {game_id[:4].upper()}",
        organiser_id=organiser_id,
        organiser=storage.person(site.db, organiser_id),
        visibility=plan.visibility,
        turn_seconds=turn_seconds,
        bank_seconds=2 * turn_seconds if plan.bank_seconds is None else plan.bank_seconds,
        stand_in_level=plan.stand_in_level,
        rated=plan.rated,
        routine=plan.routine,
        rules=ONE_ROUND if plan.rounds_at_once else classic(plan.ends_at or CLASSIC.ends_at),
        live=plan.live,
        secrets=[secrets.token_hex(SECRET_BYTES) for _ in range(plan.rounds_at_once or 1)],
        match_id=new_id() if plan.rounds_at_once else None,
        invite_code=new_id(),
        created_at=now,
        as_of=now,
    )
    table.add_board(game_id, now)
    return table
