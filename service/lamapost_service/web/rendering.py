"""Templates, and the stylesheet and script that they load."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from flask import Response, g, get_flashed_messages, request, send_from_directory, url_for
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lamapost_engine import cards
from lamapost_engine.orders import ROUTINE_DRAW_ABOVE
from lamapost_service.common.times import DAY
from lamapost_service.health import overview
from lamapost_service.i18n.zones import zone_label
from lamapost_service.notifications.narration import is_deleted, is_hidden
from lamapost_service.web import csrf, fast_jinja, qr_codes, repeats, rounds, wording
from lamapost_service.web.forms import Form
from lamapost_service.web.visits import this_page, this_visit

_STATIC = Path(__file__).with_name("static")


def page(template: str, **context: Any) -> Response:
    visit = this_visit()
    # What a script fetches and does not show must leave the notes to the page that is opened next.
    here = this_page()
    if not visit.by_link and request.headers.get("X-Notes-For", here) == here:
        visit.notes += [wording.gettext(str(note)) for note in get_flashed_messages()]
    html = _templates().get_template(f"{template}.html").render(visit=visit, **context)
    return Response(html, visit.status)


def download(content: Mapping[str, object] | Iterator[bytes], name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    text = content if isinstance(content, Iterator) else json.dumps(content, ensure_ascii=False)
    return Response(text, headers=headers, mimetype="application/json")


def static_file(name: str) -> Response:
    return send_from_directory(_STATIC, name, max_age=365 * DAY)


def _static_address(name: str) -> str:
    return _address_under(request.script_root, name)


@lru_cache(maxsize=64)
def _address_under(_root: str, name: str) -> str:
    """The address changes with the content, so browsers can keep the file."""
    return url_for("static_file", name=name, v=zlib.crc32((_STATIC / name).read_bytes()))


class _InEveryForm(NamedTuple):
    # With no action, a browser would carry a fragment such as #talk on to every later page.
    here: str | None
    fields: Markup


def _in_every_form() -> _InEveryForm:
    """Made once, since a match's page has a score of forms."""
    if "in_every_form" not in g:
        field = Markup('<input type="hidden" name="{}" value="{}">').format
        here, fields = None, field("once", repeats.once())
        if not this_visit().by_link:
            query = urlencode(list(request.args.items()))
            here = quote(this_page()) + (f"?{query}" if query else "")
            fields = field("csrf_token", csrf.token()) + fields
        g.in_every_form = _InEveryForm(here, fields)
    shared: _InEveryForm = g.in_every_form
    return shared


def _card(value: str) -> Markup:
    return _card_in(this_visit().locale, value)


@lru_cache(maxsize=64)
def _card_in(_locale: str, value: str) -> Markup:
    """A match's page shows dozens, and each language has only seven."""
    return Markup(_templates().get_template("parts/card.svg").render(value=value))


@cache
def _templates() -> Environment:
    templates = fast_jinja.Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(
        _=fast_jinja.gettext,
        ngettext=fast_jinja.ngettext,
        url_for=url_for,
        static=_static_address,
        request=request,
        this_page=this_page,
        this_visit=this_visit,
        csrf_token=csrf.token,
        in_every_form=_in_every_form,
        Form=Form,
        mail_trouble=overview.mail_trouble,
        words=wording,
        zone_label=zone_label,
        cards=cards,
        drawn_card=_card,
        rounds=rounds,
        qr_codes=qr_codes,
        routine_draw_above=ROUTINE_DRAW_ABOVE,
    )
    templates.filters.update(
        seat_name=wording.seat_name,
        player_name=wording.player_name,
        score=wording.score,
        card_name=wording.card_name,
        action_name=wording.action_name,
        moment=wording.moment,
        day=wording.day,
        duration=wording.duration,
        time_left=wording.time_left,
        seconds_left=wording.seconds_left,
        percent=wording.percent,
        outcome=wording.outcome,
        round_title=wording.round_title,
        invitation=wording.invitation,
        kind=wording.kind,
        organiser_name=wording.organiser_name,
        counted=Counter,
    )
    templates.tests.update(deleted=is_deleted, hidden=is_hidden)
    return templates
