"""Links between the Markdown files, with their anchors as GitHub makes them."""

import re
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).parents[1]
FOLDERS = ("clients", "deploy", "docs", "engine", "service", "tests", "training", "workers")
# Inline links and images, and the definitions of reference links.
LINK = re.compile(r"(?:\]\(|^\[[^\]]+\]: +)(?![a-z]+:)([^)\s]+)", re.MULTILINE)


def without_blocks(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    found = set()
    for heading in re.findall(r"(?m)^#+ (.+)", without_blocks(page)):
        name = re.sub(r"\]\(.*?\)|[^\w -]", "", heading.strip().lower()).replace(" ", "-")
        repeats = (f"{name}-{number}" for number in range(1, len(found) + 1))
        found.add(next(each for each in (name, *repeats) if each not in found))
    return found


def resolves(page, link):
    name, _, anchor = unquote(link).partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or (target.is_file() and anchor in anchors(target)))


def test_every_relative_link_and_anchor_resolves():
    pages = [*ROOT.glob("*.md"), *(page for top in FOLDERS for page in (ROOT / top).rglob("*.md"))]
    links = [
        (page, link)
        for page in sorted(pages)
        if "node_modules" not in page.parts
        for link in LINK.findall(re.sub(r"`[^`]*`", "", without_blocks(page)))
    ]
    assert links
    broken = [
        f"{page.relative_to(ROOT)}: {link}" for page, link in links if not resolves(page, link)
    ]
    assert not broken, "\n".join(broken)
