from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.end_to_end import family

# Counts the notes that sound and the cards that move.
_SPIES = """
window.seen = {notes: 0, cards: 0};
const [start, animate] = [OscillatorNode.prototype.start, Element.prototype.animate];
OscillatorNode.prototype.start = function (...given) {
  seen.notes++;
  return start.apply(this, given);
};
Element.prototype.animate = function (...given) {
  seen.cards += this.matches(".loose");
  return animate.apply(this, given);
};
"""


@pytest.fixture
def phones(browser, make_host):
    """With the usual sweep and limits. The last phone asks for less motion."""
    host, faults = make_host(sweep_seconds="", rate_limits="", min_turn_seconds=""), []
    host.serve()
    with ExitStack() as stack:
        pages = []
        for motion in ("no-preference",) * 3 + ("reduce",):
            context = browser.new_context(base_url=host.url, reduced_motion=motion, **family.PHONE)
            stack.enter_context(context).add_init_script(_SPIES)
            context.set_default_timeout(90_000)
            pages.append(page := context.new_page())
            page.on("pageerror", faults.append)
            page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        yield pages
    assert not faults


def move(page, action, *watching):
    turn = family.turn_on(page)
    page.click(f"[name=action][value={action}]")
    family.wait_for_turn_after(turn, *watching)


def test_four_phones_play_a_game_and_start_its_rematch(phones):
    anna, hide, marta, pau = phones
    link = family.open_table(anna, "Anna", 10)
    expect(anna.locator(".qr svg")).to_be_visible()
    for page, name in ((hide, "Hide"), (marta, "Marta"), (pau, "Pau")):
        family.sit_down(page, link, name)
        anna.locator(".seat", has_text=name).wait_for()
    for page in (hide, hide, marta, pau, pau):
        family.tap(page, "Sound")
    expect(marta.get_by_role("button", name="Sound", pressed=False)).to_be_visible()
    marta.evaluate("seen.notes = 0")
    heard = hide.evaluate("seen.notes")
    family.tap(anna, "Start the game")
    family.wait_for_turn_after(0, *phones)

    expect(pau.get_by_role("timer")).to_be_in_viewport()
    expect(pau.get_by_role("timer")).not_to_have_text(pau.get_by_role("timer").inner_text())
    move(family.mover(phones), "draw", *phones)
    assert hide.evaluate("seen")["cards"] == 1 and hide.evaluate("seen.notes") > heard
    assert marta.evaluate("seen") == {"notes": 0, "cards": 1}
    assert pau.evaluate("seen.cards") == 0

    mover = family.mover(phones)
    sleeper, turn = next(each for each in phones if each != mover), family.turn_on(mover)
    sleeper.context.set_offline(True)
    move(mover, "draw", mover)
    assert family.turn_on(sleeper) == turn
    sleeper.context.set_offline(False)
    family.wait_for_turn_after(turn, *phones)

    while mover := family.mover(phones):
        move(mover, "quit", *phones)
    expect(hide.get_by_text("Keep your name and your games")).to_be_visible()
    for page in (marta, anna, hide, pau):
        family.tap(page, "rematch")
        page.locator(".gathering, .board").wait_for()
    for page in phones:
        expect(page.locator(".board .seat")).to_have_count(4, timeout=90_000)
