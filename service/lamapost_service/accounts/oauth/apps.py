"""The apps that a player has linked: the clients that hold a token of theirs."""

from typing import TypedDict

import sqlalchemy as sa

from lamapost_service.accounts import tokens
from lamapost_service.common import paging
from lamapost_service.common.times import rfc3339
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store.models import ClientRow, CodeRow, TokenRow


class App(TypedDict):
    id: str
    name: str
    scopes: list[str]
    created_at: str
    last_used_at: str | None


def listing(
    site: Site, player_id: str, now: float, after: str | None = None, limit: int = paging.DEFAULT
) -> paging.Page[App]:
    live = sa.select(TokenRow).where(TokenRow.player_id == player_id, TokenRow.expires_at > now)
    live = live.where(TokenRow.client_id.is_not(None)).order_by(TokenRow.created_at.desc())
    held: dict[str, list[TokenRow]] = {}
    for token in site.db.all(live.order_by(TokenRow.id)):
        held.setdefault(str(token.client_id), []).append(token)
    start = paging.position(after)
    wanted = list(held)[start : start + limit + 1]
    known = {c.id: c for c in site.db.all(sa.select(ClientRow).where(ClientRow.id.in_(wanted)))}
    return paging.counted([_show(known[each], held[each]) for each in wanted], start, limit)


def unlink(site: Site, player_id: str, client_id: str) -> None:
    """End the app's tokens and their webhooks, and any consent that it has not used yet."""
    with site.db.write():
        if not tokens.end(site, player_id, TokenRow.client_id == client_id):
            raise ServiceError("not_found", N_("You have not linked that app."))
        site.db.execute(sa.delete(CodeRow).filter_by(player_id=player_id, client_id=client_id))


def _show(client: ClientRow, held: list[TokenRow]) -> App:
    uses = [token.last_used_at for token in held if token.last_used_at]
    return {
        "id": client.id,
        "name": client.name,
        "scopes": tokens.in_order({scope for token in held for scope in token.scopes}),
        "created_at": rfc3339(min(token.created_at for token in held)),
        "last_used_at": rfc3339(max(uses, default=None)),
    }
