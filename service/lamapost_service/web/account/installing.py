"""What a phone needs to install the site: the manifest and the service worker."""

import json
from importlib.resources import files

from flask import Response, url_for

from lamapost_service.web.rendering import page
from lamapost_service.web.routes import links
from lamapost_service.web.visits import this_visit

_PAGE_COLOUR = "#fbf1df"
_ICONS = (
    ("icon-192.png", "192x192", "any"),
    ("icon-512.png", "512x512", "any"),
    ("icon-square.png", "512x512", "maskable"),
)


@links.get("/manifest.webmanifest")
def manifest() -> Response:
    home = url_for("public.home")
    icons = [
        {"src": url_for("static_file", name=name), "sizes": sizes, "type": "image/png"}
        | {"purpose": purpose}
        for name, sizes, purpose in _ICONS
    ]
    described = {
        "name": this_visit().site.settings.site_name,
        "short_name": this_visit().site.settings.site_name,
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": _PAGE_COLOUR,
        "theme_color": _PAGE_COLOUR,
        "icons": icons,
    }
    return Response(json.dumps(described), mimetype="application/manifest+json")


@links.get("/service-worker.js")
def service_worker() -> Response:
    """It is not under /static, because a worker controls only its own folder.

    The offline page is part of it, in the language of `?lang=`, so it has nothing to cache.
    """
    # A browser fetches this when it likes, which must not use up the notes for the next page.
    this_visit().by_link = True
    offline = page("offline").get_data(as_text=True)
    script = (files("lamapost_service.web") / "static" / "service-worker.js").read_text("utf-8")
    text = f"const OFFLINE_PAGE = {json.dumps(offline)};\n\n{script}"
    return Response(text, mimetype="text/javascript")
