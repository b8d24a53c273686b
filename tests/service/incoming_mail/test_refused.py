"""A mailed command that is refused changes nothing."""

import pytest

from lamapost_service.accounts import addresses
from lamapost_service.errors import ServiceError
from lamapost_service.leagues import members
from tests.service.incoming_mail.post import answer, text, unchanged_by

GUEST = "marta@example.org"


def test_join_to_a_full_league_joins_nobody_and_makes_no_account(world, anna, monkeypatch):
    body = {"name": "Winter", "stages": 2, "members": [{"email": GUEST}]}
    league = f"/leagues/{anna.post('/leagues', body, 201)['id']}"
    (mail,) = world.mails("league_invitation", GUEST)
    answer(world, mail, "decline")
    anna.post(f"{league}/members", {"members": [{"email": "pau@example.org"}]})
    monkeypatch.setattr(members, "MOST", 1)
    before = anna.get(league)["members"]
    (sent,) = unchanged_by(world, lambda: answer(world, mail, "join"))
    assert "at most 1 members" in text(sent)
    assert anna.get(league)["members"] == before
    assert addresses.owner(world.site, GUEST) is None


def test_a_savepoint_drops_only_its_own_steps_after_the_commit(world):
    db, done = world.site.db, []
    with db.write():
        with db.savepoint():
            db.after_commit(lambda: done.append("kept"))
        with pytest.raises(ServiceError), db.savepoint():
            db.after_commit(lambda: done.append("dropped"))
            raise ServiceError("forbidden", "No.")
    assert done == ["kept"]
