"""The one path of a notice: stored with a change, timed by the policy, sent by a channel."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from lamapost_service.games import storage, tables, timekeeping
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Table
from lamapost_service.jobs import notices, queue
from lamapost_service.jobs.job import Job, MailJob
from lamapost_service.jobs.notices import Notice, Outcome
from lamapost_service.jobs.payloads import FeedSpan, MailPayload
from lamapost_service.notifications import policy
from lamapost_service.notifications.channel import Channel, Sent
from lamapost_service.notifications.outgoing_mail import jobs as mail
from lamapost_service.notifications.push import jobs as push
from lamapost_service.notifications.webhooks import jobs as webhooks
from lamapost_service.results import ratings
from lamapost_service.site import Site
from lamapost_service.store.database import new_id

CHANNELS = {each.name: each for each in (mail.CHANNEL, push.CHANNEL, webhooks.CHANNEL)}

# All that the players of a live table are told once it has started. They see the rest happen.
_AT_END = ("result", "talk")
_STAND_IN: dict[str, MailPayload] = {
    "missed_turn": {"kind": "stand_in", "kept": False},
    "lost_seat": {"kind": "stand_in", "kept": True},
    "handed_over": {"kind": "stand_in", "kept": True, "handed_over": True},
}


def store_notices(site: Site, table: Table, news: Mapping[str, FeedSpan], now: float) -> None:
    """`news` is what the change has added to each player's feed, which their webhooks carry."""
    new = []
    for notice, seat in () if table.daily else _to_seats(table):
        kind = notice.data["kind"]
        if table.live and kind in policy.ABOUT_A_TABLE and (table.running or kind not in _AT_END):
            continue
        due = {
            name: policy.first_due(site, kind, table, seat, channel.inbox, now)
            for name, channel in CHANNELS.items()
            if seat.player_id and seat.person and channel.reaches(kind, seat.person, seat)
        }
        if notice.subject:
            due.setdefault(notices.MAIL, now)
        if due:
            new.append((notice, due))
    for told, about in table.new_organiser_notices if table.organiser.mail_to else ():
        data: MailPayload = {"kind": told} if about is None else {"kind": told, "freed": about}
        new.append((Notice(data, table.organiser_id, table.id), {notices.MAIL: now}))
    for player_id, person in table.followers.items():
        if player_id in news and CHANNELS["webhook"].reaches("events", person, None):
            events = Notice({"kind": "events", "span": news[player_id]}, player_id)
            new.append((events, {"webhook": now}))
    if new:
        notices.store_all(site, new, now)


def run(site: Site, job: Job[Any], now: float) -> object:
    """Take a notice through one channel. What it says, and whether it goes, is decided only now."""
    channel = CHANNELS[job.data["channel"]]
    with site.db.keeping():
        if (data := notices.data_of(site, job.notice_id)) is None:
            return None
        job = replace(job, data={**data, **job.data})
        try:
            sent = _send(site, job, channel, now)
        except queue.Retry:
            if job.attempts >= queue.POLICIES[job.kind].attempts:
                notices.end(site, job, channel.name, Outcome("failed", "gave up"))
            raise
        with site.db.write(short=True):
            sent.note()
            notices.end(site, job, channel.name, sent.outcome)
            if job.attempts == 1 and now - job.due_at <= timekeeping.SHORTEST_DELAY_SECONDS:
                return queue.finish(site, job)
        return channel.ended_late(site, job, now)


def _send(site: Site, job: MailJob, channel: Channel, now: float) -> Sent:
    kind, table = job.data["kind"], None
    if kind == "result":
        # The rating's own job is on another queue, and may not have run yet.
        ratings.rate_if_due(site, str(job.game_id), now)
    if kind in policy.ABOUT_A_TABLE:
        table = tables.look_at(site, str(job.game_id))
    if job.player_id:
        seated = table and table.followers.get(job.player_id)
        person = seated or storage.person(site.db, job.player_id)
        if reason := policy.check(site, job, person, table, channel.inbox, now):
            return Sent(Outcome("dropped", reason))
    if table and kind in ("turn", "reminder", "talk") and "part_of" not in job.data:
        if not (batch := policy.take_batch(site, job, table, channel.name)):
            return Sent(Outcome("dropped", "told"))
        job.data["batch"] = sorted(batch)
    return channel.send(site, job, table, now)


def _to_seats(table: Table) -> Iterator[tuple[Notice, Seat]]:
    for kind, seat, board, turn, invitation in table.new_notices:
        if kind == "turn" and all(each.seq != board.turn_event for each in board.new_events):
            continue
        data: MailPayload = {"kind": kind, "seat": seat.seat, **_STAND_IN.get(kind, {})}  # type: ignore[typeddict-item]
        if invitation:
            data["invitation"] = invitation
        key = board.notice_key(kind) if kind in ("turn", "reminder") else new_id()
        yield Notice(data, seat.player_id, board.id, turn, invitation, key), seat
    # These go only if no other message has told them by then.
    ended = [b for b in table.boards if any(e.event["type"] == "round_ended" for e in b.new_events)]
    for seat in table.people if ended and table.status == "active" else ():
        yield Notice({"kind": "round"}, seat.player_id, table.id), seat
    for numbered in table.first.new_events if table.status in ("active", "finished") else ():
        if (event := numbered.event)["type"] == "message":
            for seat in table.people:
                if seat.seat != event["seat"]:
                    key = f"talk.{seat.player_id}.{table.id}-{numbered.seq}"
                    yield Notice({"kind": "talk"}, seat.player_id, table.id, key=key), seat
