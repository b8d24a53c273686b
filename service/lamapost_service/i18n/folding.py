"""One form for text that differs only in case, width, accents, spacing or invisible marks."""

import re
import unicodedata

INVISIBLE = re.compile(
    r"[\x00\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\u20e3\ufe00-\ufe0f"
    r"\ufeff\ufffc]+"
)
# Casefolding leaves a dot on the Turkish capital I.
PLAIN = str.maketrans("ı’‘‐‑", "i''--", "\u0307") | {
    code: ord(unicodedata.normalize("NFD", chr(code))[0]) for code in range(0xE0, 0x250)
}
# Normalising a run of combining marks takes quadratic time, so it is done a piece at a time.
PIECE = 128


def fold(text: str) -> str:
    seen = text.replace("\0", "") if text.isascii() else INVISIBLE.sub("", text)
    text = " ".join(seen.split())
    if text.isascii():
        return text.lower()
    pieces = (text[start : start + PIECE] for start in range(0, len(text), PIECE))
    text = "".join(unicodedata.normalize("NFKC", piece) for piece in pieces)
    return text.casefold().translate(PLAIN)
