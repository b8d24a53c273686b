"""Who was told of a turn moves from clocks and receipts to notices, and queued jobs follow."""

import hashlib
from collections.abc import Iterator
from typing import Any

import orjson
import sqlalchemy as sa
from alembic import op

revision = "23"
down_revision = "22"

_JOBS = """SELECT * FROM jobs WHERE id > :after AND notice_id IS NULL
    AND kind IN ('mail', 'invitation_mail', 'push', 'fan_out') ORDER BY id LIMIT 500"""
_BOARDS = """SELECT b.id, b.clock, b.turn_event, s.player_id, COALESCE(s.mail, p.mail) AS choice
    FROM boards b LEFT JOIN seats s ON s.game_id = b.table_id AND s.seat = b.to_move
    LEFT JOIN players p ON p.id = s.player_id WHERE """
_NOTICE = """INSERT INTO notices (id, kind, player_id, game_id, data, created_at)
    VALUES (:id, :kind, :player, :game, :data, :at) ON CONFLICT DO NOTHING"""
_TOLD = """INSERT INTO notice_outcomes (notice_id, channel, job_id, status)
    VALUES (:id, :channel, :job, 'delivered') ON CONFLICT DO NOTHING"""
# 1.0.0 queued this note with more sentences after it.
_NO_COMMAND = "We found no command in your reply, so nothing has changed."


def upgrade() -> None:
    for job in _each(_JOBS):
        _convert_job(job)
    for board in _each(_BOARDS + "b.id > :after AND b.clock IS NOT NULL ORDER BY b.id LIMIT 500"):
        _convert_clock(board)


def _convert_job(job: Any) -> None:
    data = orjson.loads(job.data)
    if job.kind == "fan_out":
        data = {"kind": "events", "span": data}
    kind = data["kind"] = "stand_in" if data.get("kind") == "missed_turn" else data.get("kind")
    for message in data.pop("notes", ()):
        note = _NO_COMMAND if message.startswith(_NO_COMMAND) else message
        data.setdefault("told", []).append({"message": note})
    for message, facts in data.pop("refusals", ()):
        data.setdefault("told", []).append({"message": message, "facts": facts, "refused": True})
    own = {"channel": {"push": "push", "fan_out": "webhook"}.get(job.kind, "mail")}
    if "subscription" in data:
        own["part_of"] = job.id
    if kind == "talk":
        event = f"{job.game_id}-{data['event']}"
        key = _store(f"talk.{job.player_id}.{event}", kind, job, job.game_id, job.created_at)
        if teller := _teller("mailed", job.player_id, event):
            _run(_TOLD, id=key, channel="mail", job=teller)
    elif kind in ("turn", "reminder", "digest") and "subscription" not in data:
        board = _run(_BOARDS + "b.id = :id", id=job.game_id or "").first()
        current = board and board.player_id == job.player_id
        key = f"{kind}.{board.id}.{board.turn_event}" if current else job.id
        _store(key, kind, job, job.game_id, job.created_at)
    else:
        key = _store(job.id, kind, job, job.game_id, job.created_at, data)
    change = "UPDATE jobs SET data = :data, notice_id = :key WHERE id = :id"
    _run(change, data=orjson.dumps(own).decode(), key=key, id=job.id)


def _convert_clock(board: Any) -> None:
    clock, key = orjson.loads(board.clock), f"turn.{board.id}.{board.turn_event}"
    mailed, choice = clock.get("mailed"), clock.get("mailed_as") or board.choice
    if board.player_id:
        _store(key, "turn", board, board.id, clock["started"])
        queued = _run("SELECT id FROM jobs WHERE notice_id = :id AND kind = 'mail'", id=key).first()
        for channel, destination in (("mail", "mail"), ("push", f"push.{board.player_id}")):
            teller = _teller("told", destination, board.id, str(board.turn_event))
            if teller or (channel == "mail" and mailed and choice != "digest" and not queued):
                _run(_TOLD, id=key, channel=channel, job=teller or key)
        clock["notice_id"] = key
    kept = {k: v for k, v in clock.items() if not k.startswith(("mailed", "mail_job"))}
    change = "UPDATE boards SET clock = :clock WHERE id = :id"
    _run(change, clock=orjson.dumps(kept).decode(), id=board.id)


def _store(key: str, kind: str, row: Any, game_id: str | None, at: float, said: Any = None) -> str:
    data = orjson.dumps(said or {"kind": kind}).decode()
    _run(_NOTICE, id=key, kind=kind, player=row.player_id, game=game_id, data=data, at=at)
    return key


def _teller(*key: str) -> Any:
    """The job that held this receipt."""
    digest = hashlib.sha256(ascii(key).encode()).hexdigest()
    return _run("SELECT result FROM receipts WHERE key = :key", key=digest).scalar()


def _each(query: str) -> Iterator[Any]:
    after = ""
    while rows := _run(query, after=after).all():
        yield from rows
        after = rows[-1].id


def _run(sql: str, **values: object) -> Any:
    return op.get_bind().execute(sa.text(sql), values)
