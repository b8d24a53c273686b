import pytest
import sqlalchemy as sa

from lamapost_service.games import tables
from lamapost_service.i18n.languages import LOCALES
from lamapost_service.notifications import story, story_news
from lamapost_service.notifications.story import Story
from lamapost_service.results import tallies
from tests.engine.positions import result
from tests.service.rigging import DAY, QUIT, play, rig


def ended(world, game, **rounds):
    """The match as it would be had these rounds ended, in this order, with these hands."""
    table = tables.look_at(world.site, game)
    for moment, (label, hands) in enumerate(rounds.items(), 1):
        board = table.boards["ABCDEF".index(label)]
        board.game = board.game._replace(rounds=(result(*hands),), to_move=None)
        board.finished_at = moment
    if not table.running:
        table.status = "finished"
    return table


@pytest.fixture
def match(world, anna, hide):
    return world.game(anna, hide, rounds_at_once=4, routine=False)


def test_an_ending_says_who_went_out_who_was_caught_and_who_leads(world, match):
    table = ended(world, match, B=("", "45"), D=("L3", ""))
    first, second = Story("en", table, table.seats[0]).endings()
    assert first.text == (
        "You went out in round B. hide was left with a 5 and a 4. You now lead by 9."
    )
    assert second.text == (
        "hide went out in round D. You were left with a llama and a 3. You gave back 10 points "
        "for going out earlier. hide gave back 1 point. You still lead, by 5."
    )
    assert [(hand.cards, hand.total) for hand in second.hands] == [(["llama", "3"], 3), ([], 8)]
    assert Story("en", table, table.seats[0]).endings({1: 1}) == [second]
    assert Story("en", table, table.seats[0]).endings(story.all_told(table)) == []


def test_the_forms_for_others_and_for_a_locked_screen(world, match):
    table = ended(world, match, C=("LL555", "2"))
    (own,) = Story("en", table, table.seats[0]).endings()
    assert own.line == "Everyone quit round C. hide now leads you by 13."
    assert "two llamas and three 5s" in own.brief and "hide was left" not in own.brief
    (shared,) = Story("en", table, table.seats[0], personal=False).endings()
    assert shared.text == (
        "Everyone quit round C. anna was left with two llamas and three 5s. "
        "hide was left with a 2. hide now leads by 13."
    )


def test_a_standing_comes_with_the_first_ending_and_marks_the_leader(world, match):
    table = ended(world, match)
    assert Story("en", table, table.seats[0]).standing() is None
    table = ended(world, match, A=("6", "2"))
    standing = Story("en", table, table.seats[0]).standing()
    assert [(each.name, each.leads) for each in standing.places] == [
        ("hide", True),
        ("anna", False),
    ]
    assert standing[1:] == ("After 1 of 4 rounds", "hide leads you by 4.", "hide 2 · anna 6")
    level = Story("en", ended(world, match, A=("6", "24")), None).standing()
    assert level.lead == "The scores are level." and not any(each.leads for each in level.places)


@pytest.mark.parametrize(
    "hands, told",
    [
        ("1:2 1:2 1:2 1:2", "You win by 4 points! You led from start to finish."),
        ("2:1 1:5 1:2 2:1", "You win by 3 points! You took the lead in round B, and kept it."),
        (
            "1:L6 1:1 L:1 L:4",
            "anna and hide share the win!",
        ),
        (
            "1:L6 1:1 L:1 L:3",
            "hide wins by 1 point! hide took the lead at the very end, in round D. "
            "That was a comeback from 15 points behind.",
        ),
    ],
)
def test_the_result_tells_how_it_was_won(world, match, hands, told):
    rounds = dict(zip("ABCD", (each.split(":") for each in hands.split()), strict=True))
    table = ended(world, match, **rounds)
    assert Story("en", table, table.seats[0]).result().text == told
    assert Story("en", table, table.seats[0]).endings()[-1].lead == ""


@pytest.mark.parametrize("locale", LOCALES)
def test_a_classic_game_is_told_in_the_same_way(world, anna, locale):
    view = world.finish(world.game(anna, "steady"), anna)
    table = tables.look_at(world.site, view["id"])
    told = Story(locale, table, table.seats[0])
    assert [each.label for each in told.endings({0: 1})] == [
        str(each["round"]) for each in view["rounds"][1:]
    ]
    totals = [hand.total for hand in told.endings()[-1].hands]
    assert totals == [seat["points"] for seat in view["seats"]]
    words = told.result().text + "".join(each.text for each in told.endings())
    assert ("left with" in words) == ("Steady" in words) == (locale == "en")


def news(world, game, player, told=None, since=None):
    table = tables.look_at(world.site, game)
    return story_news.read(world.site, "en", table, table.seat_of(player.id), told or {}, since)


def test_talk_is_new_until_the_reader_has_answered_a_later_turn_in_any_round(
    world, anna, hide, match
):
    hide.post(f"/games/{match}/messages", {"text": "Hola"})
    anna.post(f"/games/{match}/messages", {"text": "My own"})
    assert [each[:2] for each in news(world, match, anna).said] == [("hide", "Hola")]
    mark = story_news.mark(tables.look_at(world.site, match))
    assert news(world, match, anna, since=mark).said == []
    last = rig(world, tables.look_at(world.site, match).boards[3].id, "34", "12")
    anna.move(last, play("3"))
    hide.post(f"/games/{match}/messages", {"text": "Bold"})
    assert [each.text for each in news(world, match, anna).said] == ["Bold"]


def test_what_routine_did_is_one_sentence_for_its_own_player(world, anna, hide):
    game = world.game(anna, hide)
    anna.put(f"/games/{game}/orders", {"play": "same_first", "stuck": "draw", "quit_at": 0})
    mark = story_news.mark(tables.look_at(world.site, game))
    rig(world, game, "366", "345", top="3", draw_pile=("llama", "1"))
    hide.move(game, play("4"))
    told = news(world, game, anna, since=mark)
    assert told.for_you == "Routine played a 3 and drew a llama for you." and told.names_routine
    assert news(world, game, hide, since=mark).for_you == ""


def test_a_forced_quit_is_not_put_down_to_routine_and_goes_with_its_ending(
    world, anna, hide, match
):
    rig(
        world,
        match,
        "12",
        "66",
        top="3",
        first_card="3",
        rules=tables.look_at(world.site, match).rules,
    )
    anna.move(match, QUIT)
    told = news(world, match, hide)
    assert told.for_you == "You had to quit round A: no card fitted, and you could not draw."
    assert not told.names_routine and news(world, match, hide, told={0: 1}).for_you == ""


def test_the_others_are_told_who_is_on_holiday(world, anna, hide, match):
    hide.patch("/me", {"holiday": {"until": "2027-01-12T09:00:00Z", "games": "wait"}})
    table = tables.look_at(world.site, match)
    assert story_news.holidays("en", table, table.seats[0]) == [
        "hide is on holiday until January 12."
    ]
    assert story_news.holidays("en", table, table.seats[1]) == []
    table.as_of += 9 * DAY
    assert story_news.holidays("en", table, table.seats[0]) == []


@pytest.mark.parametrize("kind", [{}, {"rounds_at_once": 2, "routine": False}])
def test_the_tally_follows_people_over_rematches_in_two_queries(world, anna, hide, kind):
    game, wins = world.game(anna, hide, **kind), {"anna": 0, "hide": 0}
    for played, (asker, other) in enumerate([(hide, anna), (anna, hide), (hide, anna)], 1):
        while (table := tables.look_at(world.site, game)).running:
            board = table.running[0]
            (anna if board.mover.player_id == anna.id else hide).move(board.id, QUIT)
        for seat in table.winners:
            wins[table.seats[seat].person.name] += 1
        assert bool(Story("en", table, None).tally(world.site)) == (played > 1)
        game = asker.post(f"/games/{game}/rematch")["id"]
        other.post(f"/games/{game}/join")
    queries = []
    sa.event.listen(world.site.db.engine, "before_execute", lambda *given: queries.append(given))
    assert tallies.of(world.site, table) == (3, [wins[seat.person.name] for seat in table.seats])
    assert len(queries) == 2
    assert f"anna {wins['anna']}" in Story("en", table, None).tally(world.site)
