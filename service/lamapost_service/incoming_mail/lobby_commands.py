"""Commands that take a seat, give one up, or make a game."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from lamapost_service.accounts import directory
from lamapost_service.errors import InvalidField
from lamapost_service.games.model.view_types import View
from lamapost_service.grammar.patterns import term
from lamapost_service.i18n.command_words import spellings, words_of
from lamapost_service.i18n.folding import fold
from lamapost_service.i18n.languages import LOCALES, N_, NAMES, space, translations
from lamapost_service.incoming_mail.context import Context, NoGame
from lamapost_service.incoming_mail.requests import Request
from lamapost_service.inputs.games import NewGame
from lamapost_service.invitations import answers, targets
from lamapost_service.lobby import new_games
from lamapost_service.lobby.plans import Opponent
from lamapost_service.notifications.narration import BOT_NAMES
from lamapost_service.site import Site

ROUNDS_AT_ONCE = 5
# Five names with their addresses fit several times over.
_LONGEST_LIST = 2000
# Each is looked up with the database locked. This many are enough to refuse the game.
_MOST_READ = 7
_NAMED_ADDRESS = re.compile(r"([^<>@]*)<([^<>]+)>")
# Outlook writes this after every address that is typed.
_MAILTO = re.compile(r"<mailto:[^<>]*>")


def join(context: Context, request: Request) -> None:
    site, mail_token, to_site = context.site, context.mail_token, context.purpose == "reply-welcome"
    if not (to_site or mail_token.league_id or mail_token.game_id):
        raise NoGame
    target, new_account = targets.of(site, mail_token), request == answers.JOIN_WITH_NEW_ACCOUNT
    if target.can_join and target.claimed_by and not new_account:
        # The answer then asks which account is meant.
        context.answer.explain(N_("You have not joined yet."))
        return
    answers.accept(site, mail_token, context.now, context.arrival._replace(new_account=new_account))
    if to_site:
        context.answer.tell(N_("Your account is ready. Friends can invite you by this address."))
    else:
        context.answer.needed = context.answer.joined = True
    if target.player_id is None:
        # Each is in its own language, for someone who cannot read the one that we chose.
        choices = (spellings(each)["language"].format(name) for each, name in NAMES.items())
        message = N_("For mail in another language, reply with one of these: %(choices)s")
        context.answer.tell(message, choices=" · ".join(choices))


def decline(context: Context, request: Request) -> None:
    mail_token = context.mail_token
    if mail_token.player_id and not (mail_token.league_id or mail_token.game_id):
        raise NoGame
    answers.decline(context.site, mail_token, context.now, may_leave=True)
    context.answer.tell(
        N_("You are not in the league. If you change your mind, reply %(join)s.")
        if mail_token.league_id
        else N_("You have declined. Perhaps another time!")
    )


def rematch(context: Context, request: Request) -> None:
    view = new_games.rematch(*context.seat, context.now)
    # The mail may be about an early game of a series, whose rematch is over too.
    while view["status"] == "finished":
        view = new_games.rematch(*context.player, view["id"], context.now)
    _tell_of(context, view)


def new_game(context: Context, request: Request) -> None:
    if not 0 < len(request.argument) <= _LONGEST_LIST:
        raise InvalidField(
            "opponents", N_("Name 1 to 5 players or addresses, with commas between them.")
        )
    opponents = list(islice(_opponents(context.site, request.argument), _MOST_READ))
    wanted = {"opponents": opponents, "rounds_at_once": ROUNDS_AT_ONCE, "routine": True}
    view, _ = new_games.create(*context.player, NewGame().load(wanted), context.now)
    _tell_of(context, view)
    message = N_("It is a match of %(rounds)d rounds at once, with routine turns played for you.")
    context.answer.tell(message, rounds=ROUNDS_AT_ONCE)


def games(context: Context, request: Request) -> None:
    context.answer.show_game()
    context.answer.shows_games = True


def _tell_of(context: Context, view: View) -> None:
    message = (
        N_("You have a seat in the new game “%(game)s”. It starts when everyone has joined.")
        if view["status"] == "waiting"
        else N_("You have a seat in the new game “%(game)s”, which has started.")
    )
    context.answer.tell(message, game=view["name"])


def _opponents(site: Site, text: str) -> Iterator[Opponent]:
    """A player's name wins over any other reading, since a name may hold `and` or be `easy`."""
    items = filter(None, map(str.strip, re.split("[,;、，；]", _MAILTO.sub("", text))))
    for item in islice(items, 2 * _MOST_READ):
        if directory.is_name(site, item):
            yield {"player": item}
            continue
        item = _list_word("opponents_lead", r"^{}\s+", "{}$").sub("", item).strip()
        joiner = _list_word("opponents_and", r"(?<!\S){}\s+", "{}")
        parts = [item] if directory.is_name(site, item) else joiner.split(item)
        for part in filter(None, map(str.strip, parts)):
            yield from _one_or_more(site, part)


def _one_or_more(site: Site, text: str) -> list[Opponent]:
    bare = text.rstrip(".!。！")
    if named := _NAMED_ADDRESS.fullmatch(bare):
        name = named[1].strip(' "')
        return [{"email": named[2], "name": name} if name else {"email": named[2]}]
    if "@" in bare or "＠" in bare:
        return [{"email": address} for address in bare.split()]
    if directory.is_name(site, text):
        return [{"player": text}]
    level = _bot_levels().get(_unlabelled(bare))
    return [{"bot": level} if level and not directory.is_name(site, bare) else {"player": bare}]


@cache
def _bot_levels() -> dict[str, str]:
    """By the names that our mail gives the bots, in any language."""
    return {"": "steady"} | {
        _unlabelled(translations(locale).gettext(name)): level
        for locale in LOCALES
        for level, name in BOT_NAMES.items()
    }


def _unlabelled(name: str) -> str:
    return _list_word("bot", "^{0}|{0}$", "{}$").sub("", fold(name), count=1).strip()


@cache
def _list_word(name: str, spaced: str, unspaced: str) -> re.Pattern[str]:
    """An entry of every language's grammar, in the place that the language's spacing gives it."""
    each = (
        (spaced if space(code) else unspaced).format(term(words_of(code), name)) for code in LOCALES
    )
    return re.compile("|".join(each), re.IGNORECASE)
