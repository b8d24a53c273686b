"""Every page, as axe-core and a narrow phone find it."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from lamapost_service.moderation import operators
from tests.service.web.surfing import Surfer
from tests.service.web.tour import tour

UNFOLD = "document.querySelectorAll('details').forEach((each) => { each.open = true; })"
# Only what is wanted leaves the page: handing over axe's whole answer is slow.
VIOLATIONS = """async () => (await axe.run({ resultTypes: ['violations'] })).violations
    .map((found) => [found.id, found.impact, found.nodes[0].html])"""


def beyond_the_tour(world, anna, hide, league):
    """This makes anna a parent and an operator."""
    child = anna.post("/me/children", {"name": "Maximiliane"})["id"]
    operators.set_operator(world.site, anna.id, True, world.now)
    hide.post("/reports", {"text": "Look", "player_id": anna.id})
    paths = ["/nowhere", "/contact", "/leagues/public", f"{league}/settings"]
    paths += ["/settings/children", f"/settings/children/{child}", f"/children/{child}"]
    paths += ["/admin", "/admin/people", f"/admin/people/{hide.id}", "/admin/inbox", "/admin/log"]
    return {path: path for path in paths}


@pytest.mark.parametrize(("locale", "scheme"), [("de", "light"), ("ja", "dark")])
def test_no_page_has_a_serious_fault_or_is_wider_than_a_phone(
    world, anna, hide, browser, address, locale, scheme
):
    pages = tour(world, anna, hide)
    pages |= beyond_the_tour(world, anna, hide, pages["league"])
    cookie = Surfer(world).sign_in(anna).http.cookies["lamapost"]
    anna.patch("/me", {"locale": locale})
    phone = {"viewport": {"width": 360, "height": 740}, "reduced_motion": "reduce"}
    faults = {}
    with browser.new_context(base_url=address, color_scheme=scheme, **phone) as context:
        context.add_cookies([{"name": "lamapost", "value": cookie, "url": address}])
        context.add_init_script(Axe().axe_script)
        page = context.new_page()
        for name, path in pages.items():
            page.goto(path, timeout=90_000)
            page.evaluate(UNFOLD)
            for rule, impact, element in page.evaluate(VIOLATIONS):
                if impact in ("serious", "critical"):
                    faults[name, rule] = element
            if (width := page.evaluate("document.documentElement.scrollWidth")) > 360:
                faults[name, "width"] = width
    assert not faults
