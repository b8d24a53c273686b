"""One message in, whichever way it came: whose it is, and whether it may act."""

import logging
import re
from collections.abc import Iterable, Sequence

from lamapost_service.accounts import addresses, mail_tokens, profiles
from lamapost_service.incoming_mail import bounce_origin, commands, outsiders, pending
from lamapost_service.incoming_mail.context import Context
from lamapost_service.incoming_mail.reading import Bounce, Reply, Unreadable, read, vouches
from lamapost_service.incoming_mail.reading.trimming import trimmed
from lamapost_service.incoming_mail.requests import Request, said_in
from lamapost_service.invitations import targets
from lamapost_service.maintenance import clock_steps
from lamapost_service.notifications.outgoing_mail import (
    OUR_MAIL_MARK,
    health,
    late_bounces,
    replies,
    reply_addresses,
)
from lamapost_service.site import Site

log = logging.getLogger(__name__)

MOST_TOKENS = 10
_TOKEN = re.compile(rf"[a-z2-7]{{{mail_tokens.LENGTH}}}")
# The Message-ID of a mail that takes replies starts with its token.
_OUR_ID = re.compile(rf"<([A-Za-z2-7]{{{mail_tokens.LENGTH}}})@.*>")


def receive(
    site: Site,
    raw: bytes,
    now: float,
    recipients: Sequence[str] = (),
    envelope_sender: str | None = None,
) -> None:
    """Once this returns, the message is dealt with. If it raises, bring the message again.

    `recipients` are the envelope's. The headers count only if none of those has a token.
    """
    try:
        reply = read(trimmed(raw))
    except Unreadable as why:
        log.info("a mail is not read: %s", why)
        return
    tokens = _tokens(site, recipients) or _tokens(site, reply.recipients)
    with site.db.keeping():
        clock_steps.notice(site, now)
        if reply.bounce:
            genuine = bounce_origin.is_our_own(site.settings, reply, envelope_sender)
            _note_bounce(site, reply, reply.bounce, tokens, genuine, now)
        elif reply.sender and reply.headers.keyword("x-apple-unsubscribe") == "true":
            _unsubscribe(site, reply, reply.sender, tokens, now)
        elif reply.sender and not reply.automatic:
            _take(site, reply, reply.sender, tokens, recipients, now)


def _tokens(site: Site, recipients: Iterable[str]) -> list[str]:
    found = (reply_addresses.token_in(site.settings, address) for address in recipients)
    return list(dict.fromkeys(filter(None, found)))[:MOST_TOKENS]


def _note_bounce(
    site: Site, reply: Reply, bounce: Bounce, tokens: list[str], genuine: bool, now: float
) -> None:
    """It is about the address that our token went to, whichever one the report names."""
    returned = *_tokens(site, bounce.returned_addresses), *_tokens_in_ids(bounce.returned_ids[:1])
    found = {each: replies.find(site, each, now, "bounce") for each in (*tokens, *returned)}
    # That mail token holds the address that its mail asked about, not the one that it went to.
    known = {each: its[1] for each, its in found.items() if its and its[0] != "reply-add-address"}
    if not known:
        return
    token, first = next(iter(known.items()))
    # The token of the mail's reply address knows its game and its turns too.
    reader = first.player_id, first.address
    own = (each for each in known.values() if (each.player_id, each.address) == reader)
    report = late_bounces.Report(
        mail_token=next((each for each in own if each.game_id or each.league_id), first),
        kind=bounce.returned_kind,
        sent_at=bounce.sent_at,
        reason=bounce.reason,
        dead=bounce.hard,
        delayed=bounce.delayed,
        refused_by=bounce.refused_by,
        genuine=genuine,
    )
    with site.db.write():
        if replies.is_new(site, now, token, reply.message_id):
            late_bounces.take(site, report, now)


def _unsubscribe(site: Site, reply: Reply, sender: str, tokens: list[str], now: float) -> None:
    """Apple Mail's button writes its own words, and marks the mail as automatic."""
    for token in tokens if _is_vouched_for(site, reply) else ():
        found = replies.find(site, token, now)
        if found and (context := Context(site, *found, sender, now)).may_act:
            said = said_in(reply, in_match=False)._replace(requests=[Request("unsubscribe")])
            with site.db.write():
                allowed = _still_may_act(context, token)
                if allowed and replies.is_new(site, now, token, reply.message_id):
                    commands.run(context, said)


def _take(
    site: Site,
    reply: Reply,
    sender: str,
    addressed: list[str],
    recipients: Sequence[str],
    now: float,
) -> None:
    candidates = addressed or _tokens_in_ids(reply.references)
    known = [(token, found) for token in candidates if (found := replies.find(site, token, now))]
    to_us = (reply_addresses.is_ours(site.settings, to) for to in (*recipients, *reply.recipients))
    if not (known or ((addressed or any(to_us)) and _is_meant_for_us(site, reply, candidates))):
        return
    if not _is_vouched_for(site, reply):
        return
    health.note_received(site, now)
    # A thread names many of our mails, and only one of them is being answered.
    for token, found in known if addressed else known[:1]:
        _act(Context(site, *found, sender, now), reply, token)
    if not known:
        why = outsiders.UNKNOWN_TOKEN if candidates else outsiders.NO_TOKEN
        outsiders.tell_sender(site, reply, sender, why, now)


def _is_meant_for_us(site: Site, reply: Reply, tokens: list[str]) -> bool:
    """A mailbox may be someone's own, whose friends and +tags must get no robot's answer."""
    return (
        not site.settings.imap_url
        or OUR_MAIL_MARK in reply.headers.decoded("subject")
        or any(_TOKEN.fullmatch(token) for token in tokens)
    )


def _tokens_in_ids(message_ids: Sequence[str]) -> list[str]:
    """In-Reply-To comes first, and then References, which has the newest last."""
    ordered = (*message_ids[:1], *reversed(message_ids[1:]))
    found = (_OUR_ID.fullmatch(message_id) for message_id in ordered)
    return [match[1].lower() for match in found if match][:MOST_TOKENS]


def _act(context: Context, reply: Reply, token: str) -> None:
    site, sender, now = context.site, context.sender, context.now
    if not context.may_act:
        if addresses.owner(site, sender):
            outsiders.tell_sender(site, reply, sender, outsiders.NOT_YOURS, now)
        else:
            outsiders.ask_player(context, reply, token)
        return
    said = context.read(reply)
    with site.db.write():
        if _still_may_act(context, token) and replies.is_new(site, now, token, reply.message_id):
            if context.is_guest:
                # Asked now, since an invitation that is declined forgets its language.
                context.guest_locale = targets.of(site, context.mail_token).reader.locale
            commands.run(context, said)
            _answer(context)
        if context.own_address and (player_id := context.player_id):
            profiles.note_seen(site, player_id, now)


def _still_may_act(context: Context, token: str) -> bool:
    """Lock the account, which may have been disabled or deleted, or lost the sender's address."""
    context.look_again()
    if (player_id := context.player_id) and not profiles.lock(context.site, player_id):
        return False
    return replies.find(context.site, token, context.now) is not None and context.may_act


def _answer(context: Context) -> None:
    if not context.answer.needed:
        return
    site, mail_token, data = context.site, context.mail_token, context.answer.payload()
    if mail_token.league_id:
        data["league"] = mail_token.league_id
    if not context.is_guest:
        data["turns"], data["question"] = dict(context.turns), pending.question(mail_token)
        player_id, address = context.player_id, context.own_address
    elif context.guest_locale:
        data["purpose"], data["locale"] = context.purpose, context.guest_locale
        player_id = mail_token.player_id if context.purpose == "reply-confirm" else None
        address = mail_token.address
    else:
        # The reply deleted the account.
        return
    replies.queue_answer(site, player_id, mail_token.game_id, str(address), data, context.now)


def _is_vouched_for(site: Site, reply: Reply) -> bool:
    server = site.settings.mail_authserv_id
    if server and not vouches(reply, server):
        log.info("a reply is ignored: %s does not vouch for its sender", server)
        return False
    return True
