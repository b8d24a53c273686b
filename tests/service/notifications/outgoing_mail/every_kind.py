"""A short history in which one player gets every kind of mail."""

from dataclasses import replace
from unittest.mock import patch

from lamapost_service.accounts import mail_allowances, recovery
from lamapost_service.common.times import DAY, HOUR
from lamapost_service.health.advice import TROUBLES
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.moderation import operators
from lamapost_service.notifications.push import subscriptions
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import answer

_ENDED_PUSH = {"device": "Safari, iPhone", "token_id": None, "endpoint": "gone"}


def every_kind(world, locale, names=("Anna", "Hide", "Núria"), title="Friday llamas", talk=()):
    """Gives the first player's mail, and a guest's and a newcomer's."""
    me = world.player(names[0], mail="me@example.org", locale=locale, timezone="Europe/Madrid")
    friend = world.player(names[1], locale=locale)
    site, guest = world.site, {"email": "guest@example.org", "name": names[2]}
    me.post("/me/addresses", {"email": "work@example.org", "current_password": PASSWORD})
    me.patch("/me", {"password": PASSWORD, "current_password": PASSWORD})
    me.post("/me/deletion", {})
    for kind in ("sign_in", "reset"):
        recovery.ask(site, kind, me.email, "a client", world.now)
    welcome = {"kind": "welcome", "address": "new@example.org", "locale": locale}
    hook = {"kind": "webhook_off", "host": "hooks.example.org"}
    removed = {"kind": "address_removed", "address": "old@example.org", "how": "replaced"}
    for player_id, data in ((None, welcome), (me.id, hook), (me.id, removed)):
        notices.store(site, Notice(data, player_id), world.now)
    subscriptions.store_ended(site, me.id, [_ENDED_PUSH | {"at": world.now}])
    notices.store(site, Notice({"kind": "push_off", "endpoint": "gone"}, me.id), world.now)
    _held_invitation(world, me)
    replaced = me.create({**guest, "email": "replaced@example.org"}, name=title)
    world.work()
    me.put(f"/games/{replaced}/seats/1", {"open": True})
    me.post(f"/games/{replaced}/cancel")
    me.create(guest, "steady", {"open": True}, name=title)
    answer(world, world.mails("invitation")[-1], "decline")
    joiner = {**guest, "email": "joiner@example.org", "locale": locale}
    friend.create(joiner, {"open": True}, name=title)
    invitation = world.mails("invitation")[-1]
    for body in ("join", "join\nunsubscribe", "subscribe", "play 9"):
        answer(world, invitation, body)
    game = world.game(me, friend, "steady", name=title)
    for line in talk:
        friend.post(f"/games/{game}/messages", {"text": line})
    friend.put(f"/games/{game}/stand-in", {"active": True})
    world.work()
    me.move(game, {"type": "draw"})
    world.wait(DAY / 2)
    turn = world.mails("turn")[-1]
    answer(world, turn, "help")
    answer(world, turn, "manual")
    _as_operator(world, me, friend, turn, "\n".join([title, *talk]))
    answer(world, turn, "draw", sender="other@example.org")
    world.wait(2 * DAY)
    me.patch("/me", {"mail": "digest"})
    world.wait(13 * DAY)
    me.patch("/me", {"mail": "every_turn"})
    _a_match(world, me, friend, title, talk)
    _a_round_ends(world, me, friend, title)
    _two_leagues(world, me, friend, title, guest | {"email": "member@example.org"})
    me.post("/me/deletion", {})
    answer(world, world.mails("deletion")[-1], "delete my account")
    return world.mails()


def _as_operator(world, me, friend, turn, words):
    operators.set_operator(world.site, me.id, True, world.now)
    friend.post("/reports", {"text": words, "player_id": me.id})
    answer(world, turn, "My screen is blank.")
    told = [{"message": each} for each in TROUBLES["disk"][:2]]
    health = {"kind": "health", "told": told, "since": world.now, "mended": False}
    operators.tell(world.site, health, world.now)


def _held_invitation(world, me):
    settings = replace(world.site.settings, rate_limits=True)
    with (
        patch.object(world.site, "settings", settings),
        patch.object(mail_allowances, "TO_STRANGERS", 0),
    ):
        game = me.create({"email": "held@example.org"})
        world.wait(60)
    me.post(f"/games/{game}/cancel")


def _two_leagues(world, me, friend, title, guest):
    """One is played to its end by stand-ins, and the other is cancelled."""
    members = [{"player": me.name}, {"player": friend.name}, guest]
    game = {"rounds_at_once": 1, "turn_seconds": 7 * DAY}
    body = {"name": title, "stages": 2, "stage_days": 1, "game": game, "members": members}
    for step in ("start", "cancel"):
        league = friend.post("/leagues", body | {"visibility": "public"})["id"]
        answer(world, world.mails("league_invitation", guest["email"])[-1], "what?")
        answer(world, world.mails("league_invitation", me)[-1], "join")
        friend.post(f"/leagues/{league}/announcements", {"text": title})
        friend.post(f"/leagues/{league}/{step}")
        world.wait(3 * DAY)
    own = me.post("/leagues", {"name": title, "members": members[:2]})["id"]
    for step in ("join", "decline"):
        friend.post(f"/leagues/{own}/{step}")
    world.work()


def _a_round_ends(world, me, friend, title):
    game = world.game(me, friend, name=title, rounds_at_once=2, turn_seconds=14 * DAY)
    for player in (me, friend, me):
        for view in me.get(f"/matches/{me.view(game)['match']['id']}")["games"]:
            is_theirs = player.view(view["id"])["you"]["legal_actions"]
            if is_theirs and (player is me or view["id"] == game):
                player.move(view["id"], {"type": "quit"})
    world.wait(HOUR)


def _a_match(world, me, friend, title, talk):
    """It brings an invitation, turns, a digest, a reminder, a stand-in, a result and talk."""
    game = friend.create(me, "easy", name=title, rounds_at_once=3, routine=True)
    world.work()
    me.post(f"/games/{game}/join")
    friend.put(f"/games/{game}/stand-in", {"active": True})
    world.wait(HOUR)
    me.patch("/me", {"mail": "digest"})
    world.wait(DAY)
    me.patch("/me", {"mail": "every_turn"})
    world.wait(2 * DAY)
    me.put(f"/games/{game}/stand-in", {"active": True})
    world.wait(31 * DAY)
    for line in ("👏", *talk):
        friend.post(f"/games/{game}/messages", {"text": line})
    world.wait(HOUR)
