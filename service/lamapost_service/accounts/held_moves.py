"""Moves that came from an address which the player has yet to confirm."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_engine import Action
from lamapost_service.accounts import mail_tokens
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.errors import ServiceError
from lamapost_service.games import moves, tables
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.site import Site
from lamapost_service.store.models import MailTokenRow

# Each is kept as a mail token that is never sent, so that it expires and is pruned with them.
_PURPOSE = "held-move"


class Move(NamedTuple):
    game_id: str
    turn: int
    action: Action


def hold(site: Site, player_id: str, address: str, held: Iterable[Move], now: float) -> None:
    """Each takes the place of an earlier one for its game."""
    for game_id, turn, action in held:
        pending = [[action.type, action.card or "", ""]]
        mail_token = MailToken(player_id, game_id, turn, address.lower(), pending=pending)
        site.db.execute(
            sa.delete(MailTokenRow).where(_of(mail_token), MailTokenRow.game_id == game_id)
        )
        mail_tokens.issue(site, _PURPOSE, mail_token, "", now)


def wait_for(site: Site, confirming: MailToken, now: float) -> list[MailTokenRow]:
    """Those that the confirmation of this mail token's address would play."""
    query = sa.select(MailTokenRow).where(_of(confirming), MailTokenRow.expires_at > now)
    return site.db.all(query.order_by(MailTokenRow.game_id))


def play(site: Site, confirmed: MailToken, now: float) -> None:
    """Make the moves whose turn still waits, and tell the player how it went."""
    with site.db.write():
        if not (held := wait_for(site, confirmed, now)):
            return
        tables.lock_all(site, [str(row.game_id) for row in held])
        site.db.execute(sa.delete(MailTokenRow).where(_of(confirmed)))
        missed = [row for row in held if not _made(site, row, now)]
        data: MailPayload = {
            "kind": "answer" if missed else "done",
            "address": str(confirmed.address),
            "held_moves": {"made": len(held) - len(missed), "missed": len(missed)},
        }
        game_id = (missed or held)[0].game_id
        notices.store(site, Notice(data, confirmed.player_id, game_id), now)


def _made(site: Site, held: MailTokenRow, now: float) -> bool:
    assert held.player_id and held.game_id and held.turn and held.pending
    name, card, _ = held.pending[0]
    action = Action(name, card or None)
    try:
        moves.act(site, held.player_id, held.game_id, held.turn, action, now, by_mail=True)
    except ServiceError:
        return False
    return True


def _of(mail_token: MailToken) -> sa.ColumnElement[bool]:
    return sa.and_(
        MailTokenRow.purpose == _PURPOSE,
        MailTokenRow.player_id == mail_token.player_id,
        MailTokenRow.address == str(mail_token.address).lower(),
    )
