"""An address is told when it stops being the main one."""

import pytest

from lamapost_service.accounts import addresses
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import answer, text

NEW = "new@example.org"


def set_main(player, address):
    player.patch("/me", {"email": address, "current_password": PASSWORD})


@pytest.mark.parametrize("confirmed_before", [False, True])
def test_an_address_that_is_replaced_is_told_once(world, anna, confirmed_before):
    if confirmed_before:
        addresses.adopt(world.site, anna.id, NEW, world.now)
    set_main(anna, NEW)
    if not confirmed_before:
        assert world.mails("address_removed") == []
        answer(world, world.mails("confirm", NEW)[0], "confirm")
    (mail,) = world.mails("address_removed")
    assert mail["To"].addresses[0].addr_spec == anna.email and NEW not in mail.as_string()
    said = " ".join(text(mail).split())
    assert "has a new main address" in said and "If that was not you" in said


def test_an_address_that_is_removed_is_told_and_one_never_confirmed_is_not(world, anna):
    set_main(anna, NEW)
    set_main(anna, None)
    (mail,) = world.mails("address_removed")
    assert mail["To"].addresses[0].addr_spec == anna.email and "was removed" in text(mail)


def test_nothing_is_sent_for_a_respelling_an_extra_address_or_one_that_bounced(world, anna):
    set_main(anna, anna.email.upper())
    addresses.adopt(world.site, anna.id, NEW, world.now)
    anna.delete(f"/me/addresses/{NEW}")
    addresses.mute(world.site, anna.email, "bounced", world.now)
    set_main(anna, None)
    assert world.mails("address_removed") == []
