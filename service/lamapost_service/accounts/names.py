"""Which names can be taken. A name that is already stored is never judged again."""

import re
import secrets
import unicodedata
from functools import cache

import sqlalchemy as sa

from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.i18n.languages import LOCALES, N_, translations
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import PlayerRow

_MADE_BY_US = ("Easy bot", "Steady bot", "Expert bot", "Former player", "Hidden name")
# A font shows these as a space or as nothing.
_FILLERS = re.compile(r"[\u115f\u1160\u2800\u3164\uffa0]")
_BLANK = N_("A name needs a character that can be seen.")
_RESERVED = N_("That name would pass for a bot's or a former player's. Choose another.")


def objection(name: str) -> str | None:
    """Why nobody can have this name, as a catalogue entry."""
    if all(unicodedata.category(c)[0] in "CMZ" for c in people.skeleton(name)):
        return _BLANK
    if any(_reserved().match(_unaccented(each)) for each in _skeletons(name)):
        return _RESERVED
    return None


def is_free(site: Site, name: str, player_id: str | None = None) -> bool:
    """Whether no other player's name looks like it. Unique indexes settle a race."""
    alike = PlayerRow.name_skeleton.in_(_skeletons(name))
    return set(site.db.all(sa.select(PlayerRow.id).where(alike))) <= {player_id}


def require_available(site: Site, name: str, player_id: str | None = None) -> None:
    if why := objection(name):
        raise InvalidField("name", why) if why == _BLANK else ServiceError("name_taken", why)
    if not is_free(site, name, player_id):
        raise taken()


def numbered(name: str) -> str:
    """For someone who cannot be asked for another name."""
    return f"{name[:26]} {secrets.randbelow(90000) + 10000}"


def taken() -> ServiceError:
    message = N_("Somebody already has that name, or one that looks like it. Choose another.")
    return ServiceError("name_taken", message)


def _skeletons(name: str) -> set[str]:
    """Case does not tell names apart, but it changes a skeleton: I looks like l, and i does not."""
    spellings = {name, _FILLERS.sub("", name)}
    cased = (each for text in spellings for each in (text, text.lower(), text.title()))
    return set(map(people.skeleton, cased))


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


@cache
def _reserved() -> re.Pattern[str]:
    """Our own names in each language, however they are spaced, alone or with more after them."""
    ours = [translations(each).gettext(name) for each in LOCALES for name in _MADE_BY_US]
    letters = (_unaccented(people.skeleton(name)).replace(" ", "") for name in ours)
    spaced = (r"[\W_]*".join(map(re.escape, name)) for name in letters)
    # A skeleton has l and o for the digits 1 and 0.
    return re.compile(rf"[\W_]*({'|'.join(spaced)})[lo]*(?![a-z])")
