import json

from lamapost_service.common import paging
from lamapost_service.privacy import export


def test_an_export_has_every_page_of_games_and_each_match_once(world, anna, monkeypatch):
    monkeypatch.setattr(paging, "MOST", 2)
    for settings in ({}, {}, {"rounds_at_once": 3}, {"rounds_at_once": 2}, {"rounds_at_once": 2}):
        world.game(anna, "easy", **settings)
    exported, games = anna.get("/me/export"), anna.get("/games")["items"]
    assert len(games) == 9 and [each["view"] for each in exported["games"]] == games
    matches = {each["match"]["id"] for each in games if each["match"]}
    assert sorted(each["id"] for each in exported["matches"]) == sorted(matches)


def test_an_export_reads_some_games_only_when_their_turn_comes(world, anna, monkeypatch):
    monkeypatch.setattr(paging, "MOST", 1)
    older = world.game(anna, "easy")
    world.now += 1
    newer = world.game(anna, "easy")
    pieces, sent = export.export(world.site, anna.id, world.now), b""
    while newer.encode() not in sent:
        sent += next(pieces)
    anna.post(f"/games/{older}/messages", {"text": "said meanwhile"})
    games = json.loads(sent + b"".join(pieces))["games"]
    assert games[1]["events"][-1]["text"] == "said meanwhile"
