"""Our HTML, as a phone's mail program lays it out."""

import pytest

from lamapost_service.common.times import HOUR
from lamapost_service.i18n.languages import LOCALES
from tests.service.incoming_mail.post import html
from tests.service.rigging import rig

# A small phone, less the program's own bars and the mail's subject.
SCREEN = {"width": 360, "height": 520}


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("settings", [{}, {"rounds_at_once": 2}], ids=["game", "match"])
def test_the_choice_fits_the_first_screen(browser, world, locale, settings):
    anna = world.player("anna", mail=True, locale=locale, timezone="Europe/Madrid")
    game = world.game(anna, "easy", name="Friday llamas", **settings)
    rig(world, game, "11234456LL", "12", top="3")
    world.wait(HOUR)
    with browser.new_page(viewport=SCREEN) as page:
        page.set_content(html(world.mails("turn")[-1]))
        last = page.locator("a[href$='action=quit']").first.bounding_box()
        assert last["y"] + last["height"] <= SCREEN["height"]
        assert page.evaluate("document.documentElement.scrollWidth") == SCREEN["width"]
