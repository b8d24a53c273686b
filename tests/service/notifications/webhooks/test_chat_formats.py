import httpx
import pytest

from lamapost_service.games.model.events import TYPES
from tests.service.rigging import play, rig
from tests.world import BASE_URL

RUDE = "@everyone <!channel> <@123> [click](https://example.org) & 100%(name)s"


@pytest.fixture
def said(world, anna, receiver):
    """What a webhook in a format gets when hide says something rude, and the game's link."""

    def say(format):
        hide = world.player("<!here>")
        game = world.game(anna, hide, name="*@here*")
        anna.post("/webhooks", {"url": receiver.url, "format": format})
        hide.post(f"/games/{game}/messages", {"text": RUDE})
        world.work()
        [request] = receiver.got
        return request, f"{BASE_URL}/games/{game}"

    return say


def test_discord_message_has_no_mention_or_markup(said):
    request, link = said("discord")
    assert request.json["allowed_mentions"] == {"parse": []}
    assert request.json["content"] == (
        "\\*@\u200bhere\\*: \\<!here\\> says: @\u200beveryone \\<!channel\\> \\<@\u200b123\\> "
        f"\\[click\\](https://example.org) & 100%(name)s\n{link}"
    )


def test_slack_message_has_no_mention_or_markup(said):
    request, link = said("slack")
    assert request.json["mrkdwn"] is False
    assert request.json["text"] == (
        "*@\u200bhere*: &lt;!here&gt; says: @\u200beveryone &lt;!channel&gt; &lt;@\u200b123&gt; "
        f"[click](https://example.org) &amp; 100%(name)s\n{link}"
    )


def test_ntfy_push_is_plain_text_that_opens_the_game(said):
    request, link = said("ntfy")
    assert request.body.decode() == f"*@here*: <!here> says: {RUDE}"
    assert request.headers["Click"] == link


@pytest.mark.parametrize(
    ("locale", "turn", "draw"),
    [
        ("en", "anna, it is your turn.", "anna drew a card."),
        ("ca", "anna, et toca.", "anna ha robat una carta."),
        ("ja", "annaさんの番です。", "annaがカードを引きました。"),
    ],
)
def test_game_is_told_in_the_owners_language_with_no_drawn_card(
    world, receiver, locale, turn, draw
):
    anna, hide = world.player("anna", locale=locale), world.player("hide")
    hook = anna.post("/webhooks", {"url": receiver.url, "format": "ntfy", "events": [*TYPES]})
    game = world.game(anna, hide, name="Friday")
    for _ in range(2):
        world.mover(game, anna, hide).move(game, {"type": "draw"})
    while anna.view(game)["status"] == "active":
        world.mover(game, anna, hide).move(game, {"type": "quit"})
    world.work()
    told = [each.body.decode() for each in receiver.got]
    assert {f"Friday: {turn}", f"Friday: {draw}"} <= set(told)
    # A chat is not told of other people's invitations.
    feed = anna.get("/events", limit=200)["items"]
    assert len(told) == len([each for each in feed if each["type"] != "invited"])
    assert anna.get(f"/webhooks/{hook['id']}")["failing_since"] is None


def test_game_that_the_owner_can_no_longer_see_is_not_named(world, anna, hide, receiver):
    anna.post("/webhooks", {"url": receiver.url, "format": "ntfy", "events": ["game_created"]})
    anna.post(f"/games/{hide.create(anna, name='Secret')}/decline")
    world.work()
    assert [each.body for each in receiver.got] == [b"The game was created."]


def test_a_chat_hears_of_a_match_as_of_one_game(world, anna, hide, receiver):
    def told():
        world.wait(600)
        page = f"/matches/{anna.view(game)['match']['id']}"
        assert all(each.headers["Click"].endswith(page) for each in receiver.got)
        found, receiver.got[:] = [each.body.decode() for each in receiver.got], []
        return found

    game = world.game(hide, anna, name="Five", rounds_at_once=3)
    rounds = [
        view["id"] for view in anna.get(f"/matches/{anna.view(game)['match']['id']}")["games"]
    ]
    for each in (each for each in rounds if anna.view(each)["you"]["legal_actions"]):
        anna.move(each, {"type": "draw"})
    wanted = ["your_turn", "game_finished", "pause_asked"]
    anna.post("/webhooks", {"url": receiver.url, "format": "ntfy", "events": wanted})
    for each in rounds:
        hide.move(each, {"type": "draw"})
        world.wait(20)
    assert told() == ["Five: anna, it is your turn in round A, round B, and round C."]
    hide.put(f"/games/{game}/pause", {"active": True})
    assert told() == ["Five: hide asked for a pause."]
    for each in rounds:
        for player in (hide, anna):
            player.put(f"/games/{each}/orders", {"play": "same_first", "stuck": "quit"})
    (end,) = told()
    assert "win" in end


def test_a_chat_hears_of_the_lead_and_the_result_with_only_turned_cards(
    world, anna, hide, receiver
):
    game = world.game(anna, hide, name="Two", rounds_at_once=2)
    rounds = anna.get(f"/matches/{anna.view(game)['match']['id']}")["games"]
    wanted = ["round_ended", "match_finished"]
    anna.post("/webhooks", {"url": receiver.url, "format": "ntfy", "events": wanted})
    for view, hand in zip(rounds, ("56", "L"), strict=True):
        anna.move(rig(world, view["id"], "3", hand, top="3"), play("3"))
        world.wait(600)
    first, *_, result = (each.body.decode() for each in receiver.got)
    assert first == (
        "Two: anna went out in round A. hide was left with a 6 and a 5. anna now leads by 11."
    )
    assert result == "Two: anna wins by 21 points! anna led from start to finish."


def test_discord_is_called_as_the_version_that_counts_in_seconds(world, anna, receiver):
    url = str(httpx.URL(receiver.url).join("/api/webhooks/1/a?thread_id=2"))
    hook = anna.post("/webhooks", {"url": url, "format": "discord"}, 201)["id"]
    anna.post(f"/webhooks/{hook}/test")
    world.work()
    assert [each.path for each in receiver.got] == ["/api/v10/webhooks/1/a?thread_id=2"]
