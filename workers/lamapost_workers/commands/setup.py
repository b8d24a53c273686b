"""`lamapost setup`: ask for a site's settings, prove its mailbox, and save them."""

import os
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from urllib.parse import unquote, urlsplit

import click

from lamapost_service.config import write_access
from lamapost_service.config.settings import PREFIX, PRODUCT, Settings, SetupError, checked
from lamapost_service.maintenance.setup import require_usable
from lamapost_service.moderation import operators
from lamapost_service.notifications.outgoing_mail import delivery
from lamapost_service.site import Site
from lamapost_workers.mail import mail_advice
from lamapost_workers.process import env_file, startup
from lamapost_workers.setup import providers, round_trip
from lamapost_workers.setup.providers import PROVIDERS

_OTHER = "other"
_CHOICES = (*PROVIDERS, _OTHER)
_QUESTIONS = {
    "name": "The site's name, such as your club's",
    "domain": "Its domain, such as llama.example.org",
    "mailbox": "The address of its mailbox",
    "provider": f"Who runs that mailbox ({', '.join(_CHOICES)})",
    "smtp": "The server that sends its mail (SMTP)",
    "imap": "The server that holds its mail (IMAP)",
    "user": "The user name for those servers",
    "password": "The mailbox's password",
}


class _Questions:
    """A flag answers its question once. An earlier answer is offered as the default."""

    def __init__(self, flags: dict[str, str | None], earlier: dict[str, str]) -> None:
        self.flags = {name: value for name, value in flags.items() if value is not None}
        self.answers = earlier

    def ask(self, name: str, check: Callable[[str], str]) -> str:
        while True:
            by_flag = name in self.flags
            typed = self.flags.pop(name) if by_flag else self._prompt(name)
            # A pasted password often ends in a space, which nobody can see at its prompt.
            exact = name == "password" and (by_flag or typed == self.answers.get(name))
            try:
                self.answers[name] = check(typed if exact else typed.strip())
                return self.answers[name]
            except ValueError as fault:
                click.echo(f"{f'--{name}' if by_flag else 'That'} {fault}.", err=True)

    def _prompt(self, name: str) -> str:
        question, default = _QUESTIONS[name], self.answers.get(name) or None
        if secret := name == "password":
            question += " (not shown; Enter keeps the last one)" if default else " (not shown)"
        hidden = secret and sys.stdin.isatty()
        try:
            return str(click.prompt(question, default, hidden, show_default=not secret))
        except click.Abort:
            click.echo()
            remedy = "" if sys.stdin.isatty() else f". Run this again, and answer --{name}"
            raise SetupError(f"nothing was saved{remedy}") from None


def _with_a_flag_for_each_question(command: click.Command) -> click.Command:
    flags = [click.Option([f"--{name}"], help=f"{text}.") for name, text in _QUESTIONS.items()]
    command.params[:0] = flags
    return command


@_with_a_flag_for_each_question
@click.command()
@click.option(
    "--wait",
    default=60,
    show_default=True,
    type=click.IntRange(0, 3600),
    help="Seconds to wait for the test mail to come back.",
)
@click.option("--data-dir", help="As for `serve`.")
def setup(wait: int, data_dir: str | None, **flags: str | None) -> None:
    """Ask for a site's name, domain and mailbox, try the mailbox, and save the settings.

    Run it again to change them.
    """
    _, site = startup.load(data_dir)
    _require_own_folder(site)
    require_usable(site)
    fixed = startup.overrides(data_dir)
    questions = _Questions(flags, _earlier_answers(site.settings))
    values = {"SITE_NAME": questions.ask("name", partial(checked, "SITE_NAME"))}
    if f"{PREFIX}BASE_URL" in fixed and "domain" not in questions.flags:
        click.echo(f"Its address is already set: {site.settings.base_url}")
    else:
        values["BASE_URL"] = questions.ask("domain", _base_url)
    site.settings = replace(site.settings, site_name=values["SITE_NAME"])
    values |= _working_mailbox(site, questions, wait)

    startup.connect(site, migrate=True)
    values = {PREFIX + name: value for name, value in values.items()}
    env_file.save(file := env_file.saved_file(fixed), values)
    click.echo(f"\nThe settings are saved in {file}. Now start the site, or restart it.")
    for name in (name for name, value in values.items() if fixed.get(name, value) != value):
        click.echo(
            f"Warning: {name} is also set in the environment or an env file, and that one wins. "
            "Remove it there.",
            err=True,
        )
    with startup.opened(data_dir) as saved:
        _offer_operator(saved)


def _offer_operator(site: Site) -> None:
    if link := operators.first_link(site, site.now()):
        click.echo(
            "Then open this link, to become its operator. It works once, so keep it to yourself:"
        )
    else:
        click.echo("Its operator's pages are at:")
    click.echo(f"\n  {link or f'{site.settings.base_url}/admin'}\n")


def _require_own_folder(site: Site) -> None:
    folder = site.settings.data_dir
    if obstacle := write_access.folder_obstacle(folder):
        raise SetupError(obstacle)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if os.geteuid() == 0 != folder.stat().st_uid:
        raise SetupError(
            f"{folder} is another user's, who could not read what root saves there: "
            "run this as that user"
        )


def _earlier_answers(settings: Settings) -> dict[str, str]:
    earlier = {
        "name": "" if settings.site_name == PRODUCT else settings.site_name,
        "domain": settings.base_url or "",
    }
    if settings.smtp_url and settings.imap_url:
        smtp = urlsplit(settings.smtp_url)
        known = (name for name, each in PROVIDERS.items() if each.smtp == smtp.hostname)
        earlier |= {
            "mailbox": settings.mail_from,
            "provider": next(known, _OTHER),
            "smtp": providers.without_sign_in(settings.smtp_url),
            "imap": providers.without_sign_in(settings.imap_url),
            "user": unquote(smtp.username or ""),
            "password": unquote(smtp.password or ""),
        }
    return earlier


def _base_url(typed: str) -> str:
    url = typed if "://" in typed else f"https://{typed}"
    try:
        parts = urlsplit(url)
        host = parts.netloc.lower().encode("idna").decode()
        if parts.port != 0 and parts.hostname and (url == typed or "." in host):
            return checked("BASE_URL", parts._replace(netloc=host).geturl())
    except ValueError:
        pass
    raise ValueError("must be a name on the internet, such as llama.example.org")


def _working_mailbox(site: Site, questions: _Questions, wait: int) -> dict[str, str]:
    again = False
    while True:
        address, smtp, imap = _ask_mailbox(questions, again)
        click.echo(f"Sending a test mail to {address}, and waiting for it to arrive...")
        settings = replace(site.settings, mail_from=address, smtp_url=smtp, imap_url=imap)
        if not (cause := _why_not(replace(site, settings=settings), wait)):
            click.echo("It arrived. The site can send mail, and read the replies.")
            return {"MAIL_FROM": address, "SMTP_URL": smtp, "IMAP_URL": imap}
        click.echo(cause, err=True)
        click.echo("\nTry again. Enter keeps an answer, and Ctrl+C stops.")
        again = True


def _ask_mailbox(questions: _Questions, again: bool) -> tuple[str, str, str]:
    """Gives the address, and the URLs of its SMTP and IMAP servers."""
    flags, answers = questions.flags, questions.answers
    servers_given, before = bool(flags.keys() & {"smtp", "imap"}), answers.get("mailbox")
    address = questions.ask(
        "mailbox", partial(_address, anywhere=servers_given or "provider" in flags)
    )
    if address != before:
        # So that the last mailbox's password is never sent to another's server.
        answers |= {"provider": providers.of_address(address) or _OTHER, "user": address}
        answers |= dict.fromkeys(("smtp", "imap", "password"), "")
    if servers_given:
        answers["provider"] = _OTHER
    if "provider" in flags or not (servers_given or (providers.of_address(address) and not again)):
        questions.ask("provider", _provider)
    known = PROVIDERS.get(answers["provider"])
    for protocol, host in (("smtp", known and known.smtp), ("imap", known and known.imap)):
        if host and protocol not in flags:
            answers[protocol] = providers.server(protocol, host)
        else:
            questions.ask(protocol, partial(providers.server, protocol))
    if "user" in flags or not (known or servers_given):
        questions.ask("user", _printable)
    if known and "password" not in flags:
        click.echo(known.password)
    password = questions.ask("password", _printable)
    if answers["provider"] == "gmail":
        # Google shows it in groups of four.
        password = "".join(password.split())
    smtp, imap = (
        providers.signed_in(answers[p], answers["user"], password) for p in ("smtp", "imap")
    )
    return address, smtp, imap


def _address(typed: str, anywhere: bool) -> str:
    address = checked("MAIL_FROM", typed)
    # The setting's parser drops what follows a comma, and closes up a space.
    if typed != address and not typed.endswith(f"<{address}>"):
        raise ValueError("must be one mail address, with no comma or space in it")
    if not anywhere and (why := providers.why_unfit(address)):
        raise ValueError(f"cannot be used: {why}. Make one for the site at {', '.join(PROVIDERS)}")
    return address


def _provider(typed: str) -> str:
    if typed.lower() not in _CHOICES:
        raise ValueError(f"must be one of {', '.join(_CHOICES)}")
    return typed.lower()


def _printable(typed: str) -> str:
    if not typed or not typed.replace("\N{NO-BREAK SPACE}", " ").isprintable():
        raise ValueError("must be one line of text")
    return typed


def _why_not(site: Site, wait: int) -> str | None:
    settings, probe = site.settings, round_trip.plus_address(site.settings)
    try:
        if round_trip.comes_back(site, probe, wait):
            return None
    except (delivery.Stuck, delivery.Refused) as fault:
        what = f"No mail can be sent through {_host(settings.smtp_url)}"
        said = mail_advice.explain(settings, what, fault)
        return said.replace(f"{PREFIX}MAIL_FROM", "The mailbox")
    except mail_advice.FAULTS as fault:
        what = f"The mailbox at {_host(settings.imap_url)} cannot be read"
        return mail_advice.explain(settings, what, fault)
    return (
        f"The mail to {probe} did not arrive in {wait} seconds. Players' replies go to addresses "
        "like that one, so the provider must deliver them to this mailbox. Look for "
        '"plus addressing" in its settings.'
    )


def _host(url: str | None) -> str:
    return urlsplit(url or "").netloc.rpartition("@")[2]
