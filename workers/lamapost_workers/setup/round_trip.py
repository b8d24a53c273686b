"""Proving that mail works: one goes out as real mail does, and comes back to the mailbox."""

import secrets
import time
from contextlib import suppress

from lamapost_service.config.settings import Settings
from lamapost_service.jobs.job import Job
from lamapost_service.notifications.outgoing_mail import delivery, reply_addresses
from lamapost_service.notifications.outgoing_mail.recipients import Addressee
from lamapost_service.notifications.outgoing_mail.writing import message
from lamapost_service.notifications.outgoing_mail.writing.blocks import Text
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.site import Site
from lamapost_workers.mail import inbox

# As long as a real token, since a server may refuse a long address.
_TEST_TOKEN_BYTES = 11


def plus_address(settings: Settings) -> str:
    return reply_addresses.address_for(settings, f"test{secrets.token_hex(_TEST_TOKEN_BYTES)}")


def send(site: Site, address: str) -> str:
    """With a + in its sender and its Reply-To, as real mail has. Gives the sender that was used."""
    settings, now = site.settings, site.now()
    letter = Letter(site, Job("mail", now, data={"kind": "test"}), Addressee(address), now)
    letter.heading, letter.reply_to = "A test", plus_address(settings)
    letter.add(Text("lamapost sent this as a test. If you can read it, mail goes out."))
    return delivery.deliver(settings, letter.reply_to, address, message.as_bytes(letter))


def comes_back(site: Site, probe: str, wait: float) -> bool:
    """Mail one of our own plus-addresses, and look for it wherever replies are read."""
    # By folder, the last message that is known not to be it.
    seen: dict[str, int | None] = {}
    with inbox.opened(site.settings) as box:
        seen[box.identity] = max(box.after(None), default=None)
        if box.open_spam():
            seen[box.identity] = max(box.after(None), default=None)
    send(site, probe)
    give_up, pause = time.monotonic() + wait, 1
    while True:
        with suppress(inbox.NotFetched), inbox.opened(site.settings) as box:
            if _holds(box, probe, seen) or (box.open_spam() and _holds(box, probe, seen)):
                return True
        if (left := give_up - time.monotonic()) <= 0:
            return False
        # Each look is a sign-in, and providers limit those.
        time.sleep(min(pause, left))
        pause += 1


def _holds(box: inbox.Inbox, probe: str, seen: dict[str, int | None]) -> bool:
    for uid in box.after(seen.get(box.identity)):
        seen[box.identity] = uid
        # A bounce holds the address too, but further down.
        if f"\nTo: {probe}".encode() in box.message(uid).partition(b"\r\n\r\n")[0]:
            return True
    return False
