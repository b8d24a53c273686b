"""Finding players by id, name or address."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache
from typing import Any, TypedDict, Unpack

import sqlalchemy as sa
from disarm import skeleton_key

from lamapost_engine.json_types import OrdersJson
from lamapost_service.common.values import DailyHours, Holiday, MailChoice, MailTalk
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.store.database import Database
from lamapost_service.store.models import AddressRow, BlockRow, PlayerRow
from lamapost_service.store.prepared import Prepared

# Unicode lists these as confusable too, but 力 and カ, or 二 and ニ, are different real names.
_KANJI_TO_KANA = str.maketrans("力口二夕工卜八一", "カロニタエトハー")
_KATAKANA_WORD = re.compile("[力口二夕工卜八一]*[ァ-ヺ][ァ-ヺー力口二夕工卜八一]*")
# Characters that show as nothing, and that the library leaves in.
_UNSEEN = re.compile(
    r"[\u17b4\u17b5\u180b-\u180f\u2065\ufff0-\ufffc\U0001d159\U000e0000-\U000e0fff]"
)
# The library reads these as c, but Març is not Marc. Unicode's own skeleton keeps a mark below.
_CEDILLA = re.compile("[çÇҫҪ]")
_GMAIL = ("gmail.com", "googlemail.com")

# A child has a copy of these from their guardian, so that a move need not look them up.
INHERITED = ("mail_to", "mail", "timezone", "quiet_hours", "holiday", "holidays_waited")

_COLUMNS = PlayerRow.__table__.c.keys()
_BY_ID = PlayerRow.__table__.select().where(PlayerRow.id == sa.bindparam("id"))
# Not FOR UPDATE, which would also hold up every new row that refers to the player.
# A child's guardian is locked first, since the guardian's changes reach the child's row.
_GUARDIAN = _BY_ID.with_only_columns(PlayerRow.guardian_id).correlate(None).scalar_subquery()
_LOCKING = (
    PlayerRow.__table__.select()
    .where((PlayerRow.id == sa.bindparam("id")) | (PlayerRow.id == _GUARDIAN))
    .order_by(PlayerRow.guardian_id.is_not(None))
    .with_for_update(key_share=True)
)
_OWNER = Prepared(
    sa.select(AddressRow.player_id).where(
        AddressRow.key == sa.bindparam("key"), AddressRow.confirmed_at.is_not(None)
    )
)
_SEEN = Prepared(
    PlayerRow.__table__.update().where(
        PlayerRow.id == sa.bindparam("player"), PlayerRow.deleted_at.is_(None)
    ),
    ["seen_at"],
)


class Preferences(TypedDict, total=False):
    """What a player can change with no proof of who they are."""

    name: str
    locale: str
    timezone: str
    mail: MailChoice
    mail_talk: MailTalk
    program: bool
    quiet_hours: DailyHours | None
    default_orders: OrdersJson | None


class _Columns(Preferences, total=False):
    password_hash: str | None
    mail_to: str | None
    channels: list[str]
    holiday: Holiday | None
    holidays_waited: list[tuple[float, float]]
    seen_at: float | None
    disabled_at: float | None
    operator: bool
    invited_by: str | None
    guardian_id: str | None
    guest: bool


def name_key(name: str) -> str:
    """What two names share if they are the same name, invisible marks and spacing aside."""
    # No name is nearly this long, and normalising can take quadratic time.
    start = name[:1000]
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", start).casefold())
    return " ".join("".join(c for c in folded if unicodedata.category(c) != "Cf").split())


def skeleton(name: str) -> str:
    """What two names share if they look alike. It is stored, so a change needs a migration."""
    seen = unicodedata.normalize("NFC", _UNSEEN.sub("", name))
    key = skeleton_key(_CEDILLA.sub("c\u0326", seen), digit_policy="tr39")
    return _KATAKANA_WORD.sub(lambda word: word[0].translate(_KANJI_TO_KANA), key)


def name_columns(name: str, guardian_id: str | None = None) -> dict[str, str | None]:
    """A child's name is unique only in the family, so that no refusal shows it to a stranger."""
    if guardian_id:
        return {"name": name, "name_key": f"{name_key(name)}@{guardian_id}", "name_skeleton": None}
    return {"name": name, "name_key": name_key(name), "name_skeleton": skeleton(name)}


def get(db: Database, player_id: str, lock: bool = False) -> PlayerRow:
    """The row is the account's lock. Take it before any league's, game's or feed's."""
    return _player(read(db, player_id, *_COLUMNS, lock=lock))


def read(db: Database, player_id: str, *names: str, lock: bool = False) -> list[Any]:
    """As `get`, but only these columns, and with no model to fill."""
    # On SQLite, the transaction is the lock.
    return db.rows(_reading(names, lock and not db.is_sqlite), id=player_id)[-1]


@cache
def _reading(names: tuple[str, ...], lock: bool) -> Prepared:
    return Prepared((_LOCKING if lock else _BY_ID).with_only_columns(*PlayerRow.columns(names)))


def _player(row: list[Any]) -> PlayerRow:
    # A model tracks each value that it is given, which takes longer than the query.
    player = PlayerRow()
    vars(player).update(zip(_COLUMNS, row, strict=True))
    return player


def lock_living(db: Database, player_id: str) -> PlayerRow:
    """Lock an account in order to change it, or refuse if it has been deleted by then."""
    if (player := get(db, player_id, lock=True)).deleted_at:
        raise ServiceError("not_found", N_("There is no such player."))
    return player


def any_deleted(db: Database, player_ids: Collection[str | None]) -> bool:
    deleted = PlayerRow.id.in_(player_ids), PlayerRow.deleted_at.is_not(None)
    return db.first(sa.select(PlayerRow.id).where(*deleted)) is not None


def named(db: Database, name: str, guardian_id: str | None = None) -> PlayerRow | None:
    """With `guardian_id`, that player's child. No other way finds a child."""
    key = name_columns(name, guardian_id)["name_key"] if guardian_id else name_key(name)
    found = map(_player, db.rows(_NAMED, key=key))
    return next((each for each in found if each.guardian_id == guardian_id), None)


def seen_by(db: Database, player_id: str, reader_id: str) -> PlayerRow | None:
    return next(map(_player, db.rows(_VISIBLE, id=player_id, reader=reader_id)), None)


def is_visible_to(reader_id: str | sa.BindParameter[str]) -> sa.ColumnElement[bool]:
    """A child exists only for their guardian and for themselves."""
    own = (PlayerRow.guardian_id == reader_id) | (PlayerRow.id == reader_id)
    return PlayerRow.deleted_at.is_(None) & (PlayerRow.guardian_id.is_(None) | own)


# A league looks up hundreds of people while it holds the write lock.
_NAMED = Prepared(
    PlayerRow.__table__.select().filter_by(name_key=sa.bindparam("key"), deleted_at=None)
)
_VISIBLE = Prepared(_BY_ID.where(is_visible_to(sa.bindparam("reader"))))


def children(db: Database, guardian_id: str) -> list[PlayerRow]:
    query = sa.select(PlayerRow).filter_by(guardian_id=guardian_id)
    return db.all(query.order_by(PlayerRow.created_at, PlayerRow.name_key))


def with_children(db: Database, player_id: str) -> list[str]:
    return [player_id, *db.all(sa.select(PlayerRow.id).filter_by(guardian_id=player_id))]


def mailbox_owner(db: Database, player_id: str) -> str:
    """Who reads and answers this player's mail."""
    return read(db, player_id, "guardian_id")[0] or player_id


def owner_of(db: Database, address: str) -> str | None:
    """Who has confirmed this address. An unconfirmed one belongs to nobody."""
    owner: str | None = db.value(_OWNER, key=address.lower())
    return owner


def is_blocked(db: Database, player_id: str, by: Collection[str]) -> bool:
    """Whether any of those has blocked this player."""
    blocks = BlockRow.player_id.in_(by), BlockRow.blocked_id == player_id
    return db.first(sa.select(BlockRow.player_id).where(*blocks)) is not None


def mailbox(address: str) -> str:
    """What all spellings of an address share: no letter case, no +tag and, at Gmail, no dots."""
    local, _, domain = address.lower().rpartition("@")
    # A + at the very start begins no tag.
    local = local.partition("+")[0] or local
    return f"{local.replace('.', '')}@gmail.com" if domain in _GMAIL else f"{local}@{domain}"


def has_blocked_at(db: Database, address: str, sender_id: str) -> bool:
    """Whether the owner of this mailbox, in any spelling, has blocked the sender."""
    blockers = sa.select(BlockRow.player_id).filter_by(blocked_id=sender_id)
    theirs = AddressRow.player_id.in_(blockers), AddressRow.confirmed_at.is_not(None)
    return mailbox(address) in map(mailbox, db.all(sa.select(AddressRow.key).where(*theirs)))


def keep_apart(db: Database, one: str, other: str) -> bool:
    """Whether either has blocked the other."""
    return is_blocked(db, one, by=[other]) or is_blocked(db, other, by=[one])


def by_login(db: Database, login: str) -> PlayerRow | None:
    if "@" not in login:
        return named(db, login)
    owner = owner_of(db, login.strip())
    return get(db, owner) if owner else None


def update(db: Database, player_id: str, **values: Unpack[_Columns]) -> None:
    """A guardian's children follow. To rename a child, give their `guardian_id` too."""
    named = name_columns(values["name"], values.get("guardian_id")) if "name" in values else {}
    theirs = sa.update(PlayerRow).filter_by(guardian_id=player_id)
    with db.write():
        if "disabled_at" in values:
            # A child who was disabled on their own stays so.
            same = PlayerRow.disabled_at == get(db, player_id, lock=True).disabled_at
            db.execute(theirs.where(same).values(disabled_at=values["disabled_at"]))
        db.execute(sa.update(PlayerRow).filter_by(id=player_id).values({**values, **named}))
        if inherited := {name: value for name, value in values.items() if name in INHERITED}:
            db.execute(theirs.values(inherited))


def set_channel(db: Database, player_id: str, channel: str, reaches: bool) -> None:
    with db.write():
        others = set(get(db, player_id, lock=True).channels) - {channel}
        update(db, player_id, channels=sorted(others | {channel} if reaches else others))


def note_seen(db: Database, player_id: str, now: float) -> None:
    with db.write() as connection:
        _SEEN.run(connection, {"player": player_id, "seen_at": now})
