"""Who the site's operators are, and the link that makes the first."""

from typing import Any

import sqlalchemy as sa

from lamapost_service.accounts import mail_tokens, profiles, rights, tokens
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.moderation import operator_log
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.database import new_id
from lamapost_service.store.models import MailTokenRow, PlayerRow

LINK = "first-operator"
_SERVING = PlayerRow.operator, PlayerRow.deleted_at.is_(None), PlayerRow.disabled_at.is_(None)


def exist(site: Site) -> bool:
    return site.db.first(sa.select(PlayerRow.id).where(*_SERVING).limit(1)) is not None


def tell(site: Site, data: MailPayload, now: float, key: str = "") -> None:
    """Mail every operator, whatever they have chosen for their games. Once for a `key`."""
    with site.db.write():
        for player_id in site.db.all(sa.select(PlayerRow.id).where(*_SERVING)):
            notices.store(site, Notice(data, player_id, key=f"{key or new_id()}.{player_id}"), now)


def set_operator(
    site: Site, player_id: str, is_one: bool, now: float, by: str | None = None
) -> None:
    with site.db.write():
        player = people.lock_living(site.db, player_id)
        if player.operator == is_one:
            return
        if by == player_id and not is_one:
            raise not_to_oneself()
        if is_one and player.disabled_at:
            raise ServiceError("forbidden", N_("%(name)s is disabled."), name=player.name)
        if is_one and rights.refusal(site, player, "organise"):
            raise ServiceError("forbidden", N_("A child or a table's guest cannot be an operator."))
        people.update(site.db, player_id, operator=is_one)
        if is_one:
            _void_links(site)
        operator_log.record(site, by, "promote" if is_one else "demote", player, now)


def not_to_oneself() -> ServiceError:
    """So that no page can leave a site with no operator."""
    return ServiceError("forbidden", N_("Only another operator can do that to you."))


def first_link(site: Site, now: float, address: str | None = None) -> str | None:
    """A link that makes whoever opens it an operator, or None if the site has one.

    It works once, for a week, and ends any earlier one. Its form suggests `address`.
    """
    with site.db.write():
        if exist(site):
            return None
        _void_links(site)
        token = mail_tokens.issue(site, LINK, MailToken(address=address), new_id(), now)
    return f"{mail_tokens.base_url(site)}/{LINK}/{token}"


def become_first(site: Site, token: str, player_id: str, now: float) -> None:
    with site.db.write():
        mail_tokens.spend(site, LINK, token, now)
        set_operator(site, player_id, True, now, by=player_id)


def sign_up_first(site: Site, token: str, client: str, now: float, **given: Any) -> str:
    """With a new account, even on a closed site. Gives the browser's sign-in."""
    with site.db.write():
        made = profiles.sign_up(site, client, now, browser=True, is_let_in=True, **given)
        become_first(site, token, made["player"]["id"], now)
    return made["token"]


def is_fresh(caller: tokens.Caller, now: float) -> bool:
    """Whether this browser has signed in so lately that it is hardly a borrowed one."""
    return now - caller.created_at < tokens.FRESH_SECONDS


def _void_links(site: Site) -> None:
    site.db.execute(sa.delete(MailTokenRow).filter_by(purpose=LINK))
