from contextlib import closing

from tests.benchmarks.parts.stage import Stage
from tests.end_to_end import family
from tests.servers import program

# Notes when a move is sent, and when the first frame with each turn has been drawn.
_STOPWATCH = """
window.drawnAt = {};
document.addEventListener("submit", () => { window.sentAt = Date.now(); });
document.addEventListener("shown", () => {
  const turn = document.querySelector("[data-turn]")?.dataset.turn;
  requestAnimationFrame(() => setTimeout(() => { drawnAt[turn] ??= Date.now(); }));
});
"""
# Longer than a page ignores taps after a move.
_THINKING_MS = 600


def run(report):
    """From a tap on one of four phones until another has drawn the move, with `serve`."""
    from playwright.sync_api import sync_playwright

    path = program("chromium-headless-shell")
    with (
        Stage() as stage,
        sync_playwright() as driver,
        closing(driver.chromium.launch(executable_path=path)) as browser,
    ):
        address = f"http://127.0.0.1:{stage.serve()[1]}"
        host, *guests = pages = [
            browser.new_page(base_url=address, **family.PHONE) for _ in range(4)
        ]
        for page in pages:
            page.add_init_script(_STOPWATCH)
        link = family.open_table(host, "Anna", 100)
        for page, name in zip(guests, ("Hide", "Marta", "Pau"), strict=True):
            family.sit_down(page, link, name)
        family.tap(host, "Start the game")
        family.wait_for_turn_after(0, *pages)
        delays = [each for _ in range(report.size(40, 4)) for each in _one_move(pages)]
    report.delays("a move shows on another phone", delays, most_ms=300)


def _one_move(pages):
    mover = family.mover(pages)
    turn = family.turn_on(mover)
    mover.locator("[name=action]").first.click()
    # Asking the pages meanwhile would take processor time from them.
    mover.wait_for_timeout(_THINKING_MS)
    family.wait_for_turn_after(turn, *pages)
    mover.wait_for_timeout(50)
    sent_at, turn = mover.evaluate("sentAt"), family.turn_on(mover)
    drawn = (page.evaluate(f"drawnAt[{turn}] ?? Date.now()") for page in pages if page != mover)
    return [(at - sent_at) / 1000 for at in drawn]
