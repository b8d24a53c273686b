"""From the bytes that were sent to the text that was meant, whatever their label says."""

import binascii
import re
from contextlib import suppress
from encodings.aliases import aliases
from itertools import islice

# Python also has codecs that are no charsets, some of them slow: a label must not reach those.
CHARSETS = {name for name in aliases.values() if not re.search("_codec|rot_13|mbcs", name)}
# Mail programs send these supersets under the narrower names.
WIDER = {
    "ascii": "utf_8",
    "iso2022_jp": "utf_8",
    "latin_1": "cp1252",
    "shift_jis": "cp932",
    "windows_31j": "cp932",
    "x_sjis": "cp932",
    "euc_jp": "euc_jis_2004",
    "gb2312": "gb18030",
    "utf_16": "utf_16_le",
}
NOT_BASE64 = re.sub(rb"[A-Za-z0-9+/=]", b"", bytes(range(256)))
# More than the largest mail has lines of the usual length.
MOST_REPAIRS = 200_000
JIS_SHIFT = re.compile(rb"(\x1b\$\(?[@BDOQ]|\x1b\([BHIJ]|[\x0e\x0f])")
HIGH_BIT = bytes(byte | 0x80 if 0x20 < byte < 0x7F else byte for byte in range(256))
JIS_START = re.compile(rb"\x1b[$(]")
JAPANESE = ("cp932", "euc_jis_2004")
KANA = re.compile(rb"\x82[\x9f-\xf1]|\x83[\x40-\x96]|[\xa4\xa5][\xa1-\xf6]")
# Chat is full of marks that the library counts against a charset, which is no reason to drop one.
ANY_MESS = 100
STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


def untransfer(data: bytes, encoding: str) -> bytes:
    if encoding == "quoted-printable":
        return binascii.a2b_qp(re.sub(rb"=[ \t]++\n", b"=\n", data, count=MOST_REPAIRS))
    if encoding == "base64":
        decoded = bytearray()
        # Some programs pad each line. One character beyond a whole group holds no byte.
        for match in islice(re.finditer(rb"[^=]+", data.translate(None, NOT_BASE64)), MOST_REPAIRS):
            run = match[0]
            decoded += binascii.a2b_base64((run[:-1] if len(run) % 4 == 1 else run) + b"==")
        return bytes(decoded)
    return data


def to_text(data: bytes, label: str) -> str:
    named = _charset(label)
    if JIS_START.search(data) and b"\0" not in data:
        return _from_jis(data)
    if named == "utf_7":
        # UTF-7 looks like ASCII, and can spell lone surrogates, which nothing could store.
        return data.decode(named, "replace").encode(errors="replace").decode()
    is_wide = named.startswith(("utf_16", "utf_32"))
    if not (is_wide and b"\0" in data):
        with suppress(UnicodeDecodeError):
            return data.decode("utf_8_sig")
    # Imported late, since nearly all mail is UTF-8.
    from charset_normalizer import from_bytes

    # In a short text the library takes Windows' quotation marks for kanji, so it is offered the
    # Japanese charsets only where there are kana.
    japanese = JAPANESE if KANA.search(data) else ()
    # Any even number of bytes passes for UTF-16, so that label needs a zero byte to outweigh kana.
    labelled = () if is_wide and japanese and b"\0" not in data else (named,)
    candidates = [*labelled, "utf_16", *japanese]
    best = from_bytes(data, cp_isolation=candidates, threshold=ANY_MESS).best()
    if best:
        return str(best)
    # Damaged text, such as UTF-8 under which a server put a footer in another charset.
    return data.decode(named, "surrogateescape" if named == "utf_8" else "replace").translate(
        STRAY_BYTES
    )


def _charset(label: str) -> str:
    name = label.strip().lower().replace("-", "_")
    name = aliases.get(name, name)
    return WIDER.get(name, name if name in CHARSETS else "utf_8")


def _from_jis(data: bytes) -> str:
    """ISO-2022-JP with Windows' circled digits and half-width kana, which Python's codec lacks."""
    pieces = [b"", *JIS_SHIFT.split(data)]
    text = []
    for shift, run in zip(pieces[::2], pieces[1::2], strict=True):
        if shift.startswith(b"\x1b$"):
            text.append(run.translate(HIGH_BIT).decode("euc_jis_2004", "replace"))
        elif shift in (b"\x1b(I", b"\x0e"):
            text.append(run.translate(HIGH_BIT).decode("cp932", "replace"))
        else:
            text.append(run.decode("cp932", "replace"))
    return "".join(text)
