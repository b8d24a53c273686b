"""Header fields, and the addresses, ids and parameters in them."""

import re
from collections.abc import Iterator

from lamapost_service.incoming_mail.reading.decoding import to_text, untransfer

FIELD = re.compile(r"^([!-9;-~]++)[ \t]*+:(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
QUOTED = r'"(?:[^"\\]++|\\.)*+"?'
TOKEN = re.compile(rf'{QUOTED}|[^"(,;]++|.', re.DOTALL)
COMMENT_TOKEN = re.compile(r"\\.|[^()\\]++|.", re.DOTALL)
# Japanese carriers gave out addresses with stray dots, which are sent in quotes.
QUOTED_LOCAL_PART = re.compile(r'"([\w.+-]++)"')
# A desktop's `mailto:` handler may turn the + before our token into a space.
SPACED_TOKEN = re.compile(r'(?<=[<"])([\w.-]++) (?=[A-Za-z2-7]{26}"?@)')
ADDRESS = re.compile(r"[^\x00-\x20<>@,;:\"]{1,128}@[^\x00-\x20<>@,;:\"]{1,255}")
ENCODED_WORD = re.compile(r"=\?([^?*\s]++)[^?\s]*+\?([bq])\?([^?]*+)\?=", re.IGNORECASE)
ENCODED_RUN = re.compile(rf"(?:{ENCODED_WORD.pattern}(?:\s++(?==\?))?)+", re.IGNORECASE)
MAX_DECODED = 2000


class Headers:
    def __init__(self, text: str) -> None:
        self._text = text
        self._values: dict[str, list[str]] = {}
        for name, value in FIELD.findall(text):
            self._values.setdefault(name.lower(), []).append(value.replace("\n", "").strip())

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def first(self, name: str) -> str:
        return self._values.get(name, [""])[0]

    def in_order(self, *names: str) -> Iterator[tuple[str, str]]:
        """The fields with these names, from the top."""
        fields = ((match[1].lower(), match[2]) for match in FIELD.finditer(self._text))
        return ((name, value.replace("\n", "")) for name, value in fields if name in names)

    def keyword(self, name: str) -> str:
        """The value's first word, without comments or parameters."""
        words = split(self.first(name), ";")[0].lower().split(maxsplit=1)
        return words[0].strip('"') if words else ""

    def parameters(self, name: str) -> dict[str, str]:
        pairs = (item.partition("=") for item in split(self.first(name), ";")[1:])
        return {key.strip().lower(): value.strip().strip('"') for key, _, value in pairs}

    def addresses(self, *names: str) -> tuple[str, ...]:
        mailboxes = (box for value in self._all(names) for box in split(value, ",;"))
        return tuple(dict.fromkeys(found for box in mailboxes for found in _addresses(box)))

    def ids(self, *names: str) -> tuple[str, ...]:
        """Each in angle brackets, which some programs leave off."""
        values = (value if "<" in value else f"<{value}>" for value in self._all(names))
        return tuple(dict.fromkeys(re.findall(r"<[!-;=?-~]{1,250}>", " ".join(values))))

    def decoded(self, name: str) -> str:
        return ENCODED_RUN.sub(_decoded, self.first(name)[:MAX_DECODED])

    def _all(self, names: tuple[str, ...]) -> list[str]:
        return [value for name in names for value in self._values.get(name, ())]


def split(value: str, separators: str) -> list[str]:
    """Cut a value at the separators that are outside quotes, and leave its comments out."""
    items: list[list[str]] = [[]]
    position = depth = 0
    while match := (COMMENT_TOKEN if depth else TOKEN).match(value, position):
        token, position = match[0], match.end()
        if depth or token == "(":
            depth += (token == "(") - (token == ")")
        elif token in separators:
            items.append([])
        else:
            items[-1].append(token)
    return ["".join(item).strip() for item in items]


def _addresses(mailbox: str) -> list[str]:
    """A display name is never taken for the address, however much it looks like one."""
    if "@" not in mailbox:
        return []
    bare = re.sub(QUOTED, _local_part, SPACED_TOKEN.sub(r"\1+", mailbox))
    candidates = re.findall(r"<([^<>]*+)>", bare) or bare.rpartition(":")[2].split()
    return [each.strip().lower() for each in candidates if ADDRESS.fullmatch(each.strip())]


def _local_part(quoted: re.Match[str]) -> str:
    plain = QUOTED_LOCAL_PART.fullmatch(quoted[0])
    return plain[1] if plain and quoted.string.startswith("@", quoted.end()) else '"'


def _decoded(run: re.Match[str]) -> str:
    """Words are joined before they are decoded, since some programs cut a character in two."""
    data = b"".join(
        untransfer(text.encode(), "base64")
        if encoding in "bB"
        else untransfer(text.replace("_", " ").encode(), "quoted-printable")
        for _, encoding, text in ENCODED_WORD.findall(run[0])
    )
    return to_text(data, run[1])
