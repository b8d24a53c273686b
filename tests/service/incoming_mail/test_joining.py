"""What an invitation promises, and what the answer to `join` tells."""

from contextlib import closing

import pytest

from lamapost_service.accounts import addresses
from tests.service.incoming_mail.post import answer, links, text
from tests.world import World

PROMISE = "We write to you when it is your turn"


def invitation(world, creator, locale="en", **settings):
    game = creator.create({"email": "guest@example.org", "locale": locale}, **settings)
    return game, world.mails("invitation")[-1]


def join(world, mail):
    answer(world, mail, "join")
    return world.mails("done")[-1]


@pytest.mark.parametrize(
    ("locale", "turn", "spare"),
    [
        ("en", "24 hours", "2 days of spare time"),
        ("ca", "24 hores", "2 dies de reserva"),
        ("ja", "1手の制限時間は24時間です", "2日の予備時間"),
    ],
)
def test_an_invitation_gives_the_turns_time_and_the_spare_time(world, anna, locale, turn, spare):
    _, mail = invitation(world, anna, locale)
    assert turn in text(mail) and spare in text(mail)


def test_an_invitation_names_no_spare_time_where_there_is_none(world, anna):
    assert "spare" not in text(invitation(world, anna, bank_seconds=0)[1])


@pytest.mark.parametrize("mail_links", ["on", "off"])
def test_a_guest_is_told_their_name_and_how_to_change_it(tmp_path, mail_links):
    with closing(World(tmp_path, mail_links=mail_links)) as world:
        anna = world.player("anna")
        game, mail = invitation(world, anna)
        done = join(world, mail)
        assert f"calls you “{anna.view(game)['seats'][1]['name']}”" in text(done)
    assert PROMISE in text(done)
    assert "“rename …”" in text(done)
    assert any(url.endswith("/forgot") for url in links(done)) == (mail_links == "on")


@pytest.mark.parametrize(("choice", "told"), [("none", "reply “subscribe”"), ("digest", "digest")])
def test_turn_mail_is_not_promised_to_someone_who_chose_otherwise(world, anna, hide, choice, told):
    anna.create(hide)
    (mail,) = world.mails("invitation")
    hide.patch("/me", {"mail": choice})
    done = join(world, mail)
    assert told in text(done) and PROMISE not in text(done)


def test_turn_mail_is_not_promised_while_the_main_address_bounces(world, anna, hide):
    addresses.adopt(world.site, hide.id, "guest@example.org", world.now)
    _, mail = invitation(world, anna)
    addresses.mute(world.site, hide.email, "bounced", world.now)
    done = join(world, mail)
    assert "main address" in text(done) and PROMISE not in text(done)
