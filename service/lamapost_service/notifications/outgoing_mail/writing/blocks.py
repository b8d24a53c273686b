"""The parts that a mail is laid out from. Each shows itself as plain text and as HTML.

No line may be a command when it is quoted back. So whatever may begin with a name comes after a
bullet, a card never stands without its label, and a button's words end in an arrow.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from markupsafe import Markup, escape

from lamapost_engine.cards import LLAMA, VALUES

INK, FAINT, PAPER, LINE, ACCENT = "#2d2620", "#6b6055", "#fffdf8", "#e8dfd0", "#1f6b4f"
_COLOURS = ("#b5362c", "#a85408", "#2c7339", "#14707d", "#2f56b0", "#7a3fa0", "#b02a6b")
_CARD_COLOURS = dict(zip(VALUES, _COLOURS, strict=True))
# Two rows on a phone. A longer hand would push the buttons off its first screen.
_MOST_CARDS = 14
_MOST_NAMES = 9
_LABEL = f"display:block;margin:0 0 6px;font-size:13px;font-weight:700;color:{FAINT}"
_escaped = lru_cache(maxsize=256)(escape)


class Block(Protocol):
    def plain(self) -> str: ...

    def html(self) -> Markup: ...


def size(blocks: Iterable[Block]) -> int:
    """The bytes that these take in both parts of a mail, before its transfer encoding."""
    return sum(len((block.plain() + str(block.html())).encode()) for block in blocks)


def tag(name: str, style: str, *inside: object, **attributes: str) -> Markup:
    """An element. Whatever is inside it is escaped, unless it is markup already."""
    # Not `Markup.format` or `Markup.join`, which make an object of every piece.
    pairs = "".join([f' {key}="{escape(value)}"' for key, value in attributes.items()])
    content = "".join([each if isinstance(each, Markup) else escape(each) for each in inside])
    return Markup(f'<{name}{pairs} style="{_escaped(style)}">{content}</{name}>')


class Text(NamedTuple):
    text: str
    small: bool = False

    def plain(self) -> str:
        return self.text

    def html(self) -> Markup:
        size = f"font-size:14px;color:{FAINT}" if self.small else ""
        return tag("p", f"margin:0 0 16px;{size}", self.text)


class Heading(NamedTuple):
    text: str
    aside: str = ""

    def plain(self) -> str:
        return f"[{self.text}] {self.aside}".rstrip()

    def html(self) -> Markup:
        aside = tag("span", f"font-size:13px;font-weight:400;color:{FAINT}", self.aside)
        style = f"margin:0 0 6px;padding:8px 0 0;border-top:2px solid {LINE}"
        style += ";font-size:18px;line-height:1.1"
        return tag("h2", style, self.text, " ", aside)


class Notice(NamedTuple):
    text: str

    def plain(self) -> str:
        return self.text

    def html(self) -> Markup:
        box = "margin:0 0 16px;padding:12px 14px;border-radius:10px;background:#fcf0d2"
        return tag("p", box, self.text)


class Cards(NamedTuple):
    """`names` are the cards in words, and those that are `lit` are drawn in full colour."""

    label: str
    cards: Sequence[str]
    names: Sequence[str]
    lit: Collection[str] = VALUES

    def plain(self) -> str:
        names = self.names
        if len(names) > _MOST_NAMES:
            names = [f"{name}×{count}" for name, count in Counter(names).items()]
        return f"{self.label}: {' '.join(names)}"

    def html(self) -> Markup:
        if len(self.cards) > _MOST_CARDS:
            counts = Counter(zip(self.cards, self.names, strict=True)).items()
            style = "display:inline-block;margin:0 6px 0 0;line-height:56px"
            shown = [tag("span", style, self._drawn(*card), f" ×{n}") for card, n in counts]
        else:
            shown = list(map(self._drawn, self.cards, self.names))
        drawn = Markup(" ").join(shown)
        return tag("div", "margin:0 0 12px", tag("span", _LABEL, self.label), " ", drawn)

    def _drawn(self, card: str, name: str) -> Markup:
        return _card(card, name, card in self.lit)


@lru_cache(maxsize=256)
def _card(card: str, name: str, is_lit: bool) -> Markup:
    colour = _CARD_COLOURS[card]
    ground, ink = (colour, "#ffffff") if is_lit else ("#ffffff", colour)
    style = (
        "display:inline-block;vertical-align:top;width:35px;line-height:52px;margin:0 0 6px;"
        f"text-align:center;font-size:{11 if card == LLAMA else 24}px;font-weight:800;"
        f"border:2px solid {colour};border-radius:8px;white-space:nowrap;"
        f"background:{ground};color:{ink}"
    )
    return tag("span", style, name)


class Bullet(NamedTuple):
    """For words that may begin with a name."""

    strong: str
    rest: str = ""
    box: bool = False

    def plain(self) -> str:
        return " ".join(filter(None, ("•", self.strong, self.rest)))

    def html(self) -> Markup:
        style = "margin:0 0 10px;font-size:15px;line-height:1.35"
        style += ";padding:8px 10px;border-radius:10px;background:#fcf0d2" * self.box
        return tag("p", style, "• ", tag("span", "font-weight:700", self.strong), " ", self.rest)


class Position(NamedTuple):
    """The top card beside the hand. The plain text has the other hands `in_short`."""

    top: Cards
    hand: Cards
    others: str
    in_short: str

    def plain(self) -> str:
        return "\n".join([self.top.plain(), self.hand.plain(), self.in_short])

    def html(self) -> Markup:
        cell = "vertical-align:top;padding:0"
        top = tag("td", f"{cell} 10px 0 0;white-space:nowrap", self.top.html())
        row = tag("tr", "", top, tag("td", cell, self.hand.html()))
        cards = tag("table", "border-collapse:collapse", row, role="presentation")
        return cards + tag("div", f"margin:-10px 0 8px;font-size:13px;color:{FAINT}", self.others)


class Lines(NamedTuple):
    label: str
    lines: Sequence[str]

    def plain(self) -> str:
        return "\n".join([f"{self.label}:", *(f"• {line}" for line in self.lines)])

    def html(self) -> Markup:
        style = "margin:0 0 3px 14px;text-indent:-14px;font-size:15px"
        lines = (tag("div", style, f"• {line}") for line in self.lines)
        return tag("div", "margin:0 0 16px", tag("div", _LABEL, self.label), *lines)


class Row(NamedTuple):
    name: str
    about: str
    figure: str = ""
    strong: bool = False


class Rows(NamedTuple):
    label: str
    rows: Sequence[Row]

    def plain(self) -> str:
        lines = [f"{r.name}: {', '.join(filter(None, (r.figure, r.about)))}" for r in self.rows]
        return Lines(self.label, [line.removesuffix(": ") for line in lines]).plain()

    def html(self) -> Markup:
        rows = map(self._row, self.rows)
        table = tag("table", "width:100%;border-collapse:collapse", *rows, role="presentation")
        return tag("div", "margin:0 0 16px", tag("div", _LABEL, self.label), table)

    def _row(self, row: Row) -> Markup:
        cell = f"padding:6px 0;border-top:1px solid {LINE};font-size:15px;"
        cell += "font-weight:700;" if row.strong else ""
        about = tag("span", f"font-size:13px;font-weight:400;color:{FAINT}", row.about)
        name = tag("td", cell, f"• {row.name} ", about)
        return tag(
            "tr",
            "",
            name,
            tag("td", f"{cell}padding-left:8px;text-align:right;white-space:nowrap", row.figure),
        )


class Button(NamedTuple):
    label: str
    url: str
    main: bool = True


class Buttons(NamedTuple):
    """`lines` stand in for the buttons in the plain text."""

    buttons: Sequence[Button]
    lines: Sequence[str]

    def plain(self) -> str:
        return "\n".join(self.lines)

    def html(self) -> Markup:
        return tag("div", "margin:4px 0 10px", Markup(" ").join(map(self._button, self.buttons)))

    def _button(self, button: Button) -> Markup:
        ground, ink = (ACCENT, "#ffffff") if button.main else (PAPER, ACCENT)
        style = (
            "display:inline-block;margin:0 4px 8px 0;padding:10px 16px;font-weight:700;"
            f"text-decoration:none;border:2px solid {ACCENT};border-radius:24px;"
            f"background:{ground};color:{ink}"
        )
        return tag("a", style, f"{button.label} →", href=button.url)


class Link(NamedTuple):
    label: str
    url: str

    def plain(self) -> str:
        return f"{self.label}: {self.url}"

    def html(self) -> Markup:
        link = tag("a", f"color:{FAINT}", f"{self.label} →", href=self.url)
        return tag("p", "margin:0 0 8px;font-size:13px", link)
