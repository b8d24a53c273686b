"""The LAMAPOST_ environment variables, read once and checked."""

import ipaddress
import os
import re
import secrets
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from lamapost_service.config import write_access

PREFIX = "LAMAPOST_"
KEY_FILE = "secret_key"
PRODUCT = "lamapost"
MAX_TURN_SECONDS = 14 * 86400


class SetupError(Exception):
    """Something that the operator must put right. The message is one line that says what."""


def no_site(where: str) -> SetupError:
    return SetupError(
        f"there is no site at {where}: check LAMAPOST_DATA_DIR and LAMAPOST_DATABASE_URL, "
        "or run `lamapost migrate` to make one"
    )


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    secret_key: str = field(repr=False)
    database_url: str = field(repr=False)
    broker_url: str | None = field(default=None, repr=False)
    smtp_url: str | None = field(default=None, repr=False)
    imap_url: str | None = field(default=None, repr=False)
    imap_poll_seconds: float = 30
    mail_from: str = "lamapost@localhost"
    mail_links: bool = True
    mail_delay_seconds: float = 300
    mail_authserv_id: str | None = None
    mail_token_command: str | None = field(default=None, repr=False)
    base_url: str | None = None
    min_turn_seconds: int = 60
    sweep_seconds: float = 5
    rate_limits: bool = True
    max_waiters: int = 2000
    webhook_allow: tuple[ipaddress.IPv4Network | ipaddress.IPv6Network, ...] = ()
    sign_up: str = "open"
    watching: str = "players"
    proxies: int | None = None
    site_name: str = PRODUCT
    backups: int = 14
    metrics_token: str | None = field(default=None, repr=False)
    log_format: str = "text"

    @property
    def base_path(self) -> str:
        """As `/llama`. It is empty for a site at the root of its host."""
        return urlsplit(self.base_url or "").path


def read_settings(environ: Mapping[str, str], existing: bool = False) -> Settings:
    """An empty variable counts as unset.

    Makes the data folder and the key where needed, unless the site must be an `existing` one.
    """
    given, wrong = _parsed(environ)
    if wrong:
        raise SetupError(wrong[0])
    folder = given["data_dir"] = data_dir(environ)
    database = folder / "lamapost.sqlite3"
    try:
        if existing and "database_url" not in given and _is_missing(database):
            raise no_site(str(database))
        if not {"secret_key", "database_url"} <= given.keys():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        given["secret_key"] = given.get("secret_key") or _generated_key(folder / KEY_FILE)
    except (OSError, ValueError) as fault:
        raise SetupError(f"{PREFIX}DATA_DIR: {_why_unusable(folder, fault)}") from None
    given.setdefault("database_url", _sqlite_url(database))
    return Settings(**given)


def data_dir(environ: Mapping[str, str]) -> Path:
    return _folder(environ.get(f"{PREFIX}DATA_DIR", "").strip() or "data")


def checked(name: str, text: str) -> str:
    """A setting that is text, as it would be read. ValueError says what is wrong with it."""
    return str(_PARSERS[name](text))


def wrong_values(environ: Mapping[str, str]) -> list[str]:
    return _parsed(environ)[1]


def unknown_settings(environ: Mapping[str, str]) -> list[str]:
    return sorted(n for n in environ if n.startswith(PREFIX) and n[len(PREFIX) :] not in _PARSERS)


def _parsed(environ: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    given, wrong = {}, []
    for name, parse in _PARSERS.items():
        if text := environ.get(PREFIX + name, "").strip():
            try:
                given[name.lower()] = parse(text)
            except ValueError as fault:
                wrong.append(f"{PREFIX}{name}: {fault}")
    return given, wrong


def _is_missing(file: Path) -> bool:
    """A file in a folder that is closed to this user is not missing, so that is raised."""
    with suppress(FileNotFoundError):
        file.stat()
        return False
    return True


def _why_unusable(folder: Path, fault: OSError | ValueError) -> str:
    obstacle = write_access.folder_obstacle(folder) or write_access.file_obstacle(folder / KEY_FILE)
    if isinstance(fault, OSError):
        return (
            obstacle or f"cannot use {folder} ({fault.strerror}): mend it, or name another folder"
        )
    return f"{folder / KEY_FILE} holds no key: put the site's key back, or set {PREFIX}SECRET_KEY"


def _generated_key(path: Path) -> str:
    if not path.exists():
        # Linked into place once whole, so that processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            print(secrets.token_urlsafe(32), file=draft, flush=True)
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    if key := path.read_text().strip():
        return key
    raise ValueError(f"{path.name} is empty")


def _number(kind: Callable[[str], float], least: float, most: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        with suppress(ValueError):
            if least <= kind(text) <= most:
                return kind(text)
        noun = "a whole number" if kind is int else "a number"
        raise ValueError(f"must be {noun} from {least} to {most}, not {text!r}")

    return parse


def _choice(**options: object) -> Callable[[str], object]:
    def parse(text: str) -> object:
        if text.lower() not in options:
            raise ValueError(f"must be {' or '.join(options)}, not {text!r}")
        return options[text.lower()]

    return parse


def _url(*schemes: str, needs_host: bool = True) -> Callable[[str], str]:
    # A URL may hold a password, so no message repeats it.
    def parse(text: str) -> str:
        if not text.startswith(tuple(f"{scheme}://" for scheme in schemes)):
            raise ValueError(f"must begin with {' or '.join(f'{s}://' for s in schemes)}")
        try:
            parts = urlsplit(text)
            whole = parts.port != 0 and (parts.hostname or not needs_host)
        except ValueError:
            whole = False
        if not whole or not text.isprintable():
            raise ValueError("needs a host and a valid port; percent-encode / ? # in a password")
        return text

    return parse


def _folder(text: str) -> Path:
    return Path(text).expanduser().absolute()


def _sqlite_url(file: Path) -> str:
    """In a URL, a ? would end the path and a % would be decoded."""
    return f"sqlite:///{quote(str(file))}"


def _database_url(text: str) -> str:
    url = _url("postgresql", "postgres", "postgresql+psycopg", "sqlite", needs_host=False)(text)
    if url.startswith("sqlite"):
        path = url.removeprefix("sqlite:///")
        if path in (url, "", ":memory:"):
            raise ValueError("must name a file, as in sqlite:///games.sqlite3")
        return url if path.startswith("/") else f"{_sqlite_url(Path.cwd())}/{path}"
    return "postgresql+psycopg://" + url.partition("://")[2]


def _broker_url(text: str) -> str:
    """With TLS options that Celery and redis-py read alike. Given none, Celery verifies nothing."""
    url = _url("redis", "rediss")(text)
    if not url.startswith("rediss"):
        return url
    parts = urlsplit(url)
    options = dict(parse_qsl(parts.query))
    checking = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if checking not in ("required", "optional", "none"):
        raise ValueError("ssl_cert_reqs must be required, optional or none")
    for name in ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile"):
        if name in options and not os.access(options[name], os.R_OK):
            raise ValueError(f"{name} must name a file that can be read, not {options[name]!r}")
    return parts._replace(query=urlencode(options | {"ssl_cert_reqs": checking})).geturl()


def _base_url(text: str) -> str:
    url = _url("https", "http")(text).rstrip("/")
    if not re.fullmatch(r"https?://[A-Za-z0-9._:\[\]-]+(/(?!\.\.?(/|$))[A-Za-z0-9._~-]+)*", url):
        raise ValueError(
            "must be a scheme, a host and at most a path of ASCII letters, digits and - _ . ~, "
            "as in https://example.org/llama"
        )
    return url


def _mail_from(text: str) -> str:
    # The rest of a 64-byte local part is needed for a reply token.
    shape = r"[A-Za-z0-9._-]{1,37}@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*"
    if not text.isprintable() or not re.fullmatch(shape, address := parseaddr(text)[1]):
        raise ValueError("must be a mail address with no + and at most 37 characters before the @")
    return address


def _site_name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= 40 or not name.isprintable():
        raise ValueError("must be 1 to 40 characters that can be printed")
    return name


_SWITCH = _choice(on=True, off=False)
_PARSERS: dict[str, Callable[[str], object]] = {
    "DATA_DIR": _folder,
    "SITE_NAME": _site_name,
    "BACKUPS": _number(int, 0, 1000),
    "SECRET_KEY": str,
    "DATABASE_URL": _database_url,
    "BROKER_URL": _broker_url,
    "SMTP_URL": _url("smtp", "smtp+starttls", "smtps"),
    "IMAP_URL": _url("imap", "imap+starttls", "imaps"),
    "IMAP_POLL_SECONDS": _number(float, 0.05, 3600),
    "MAIL_FROM": _mail_from,
    "MAIL_LINKS": _SWITCH,
    "MAIL_DELAY_SECONDS": _number(float, 0, 86400),
    "MAIL_AUTHSERV_ID": str,
    "MAIL_TOKEN_COMMAND": str,
    "BASE_URL": _base_url,
    "MIN_TURN_SECONDS": _number(int, 1, MAX_TURN_SECONDS),
    "SWEEP_SECONDS": _number(float, 0.01, 86400),
    "RATE_LIMITS": _SWITCH,
    "MAX_WAITERS": _number(int, 0, 10000),
    "WEBHOOK_ALLOW": lambda text: tuple(
        ipaddress.ip_network(each.strip(), strict=False) for each in text.split(",") if each.strip()
    ),
    "SIGN_UP": _choice(open="open", invitation="invitation"),
    "WATCHING": _choice(players="players", anyone="anyone"),
    "PROXIES": _number(int, 0, 5),
    "METRICS_TOKEN": str,
    "LOG_FORMAT": _choice(text="text", json="json"),
}
NAMES = tuple(_PARSERS)
