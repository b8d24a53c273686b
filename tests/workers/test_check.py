"""`lamapost check`."""

import time

import pytest

from lamapost_service.games import storage
from tests.fixtures import make
from tests.workers.running import lamapost


@pytest.fixture
def world(make_world):
    made = make_world()
    made.now = time.time()
    return made


def spoil(world, statement, game):
    with world.site.db.write() as connection:
        assert connection.exec_driver_sql(statement.format(f"'{game}'")).rowcount


def test_games_and_matches_in_every_state_pass_and_nothing_changes(world):
    make.populate(world)
    ona, pau = world.player("ona"), world.player("pau")
    ona.create(pau, rounds_at_once=2)
    world.finish(world.game(ona, "steady", rounds_at_once=3), ona)
    world.game(pau, "easy", rounds_at_once=2, routine=True)
    pau.post(f"/games/{world.game(pau, 'easy', rounds_at_once=2)}/leave")
    world.work()
    before = world.dump()
    assert lamapost(world, "check").stdout == "Checked (games: 13, with a fault: 0).\n"
    assert world.dump() == before


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("DELETE FROM actions WHERE turn = 1 AND game_id = {}", "turn 1 is missing"),
        ("DELETE FROM actions WHERE turn = 2 AND game_id = {}", "lead to turn 2"),
        ("UPDATE actions SET seat = 1 - seat WHERE game_id = {}", "wrong seat"),
        ("UPDATE actions SET type = 'quit', card = NULL WHERE game_id = {}", "differs"),
        (
            """UPDATE boards SET state = replace(state, 'ints":[0', 'ints":[9') WHERE id = {}""",
            "differs from its replay in points",
        ),
        ("UPDATE boards SET state = 'rubbish' WHERE id = {}", "cannot be read"),
        ("UPDATE boards SET state = NULL WHERE id = {}", "no stored state"),
        ("UPDATE games SET status = 'finished' WHERE id = {}", "status is finished"),
        ("UPDATE boards SET to_move = 1 - to_move WHERE id = {}", "wrong seat"),
        ("DELETE FROM jobs WHERE game_id = {}", "nothing due"),
        ("UPDATE jobs SET wake_at = NULL WHERE game_id = {}", "lamapost jobs retry tick."),
        ("UPDATE jobs SET due_at = due_at + 9e6 WHERE game_id = {}", "nothing is due until"),
    ],
)
def test_a_fault_is_named_with_its_game_alone(world, anna, hide, statement, cause):
    game, _ = world.game(anna, hide), world.game(anna, hide)
    for turn in (1, 2):
        world.mover(game, anna, hide).post(f"/games/{game}/actions", {"turn": turn, "type": "draw"})
    spoil(world, statement, game)
    found, summary, _ = lamapost(world, "check", status=1).stdout.splitlines()
    assert found.startswith(f"game {game}: ") and cause in found
    assert summary == "Checked (games: 2, with a fault: 1)."


def test_a_match_that_lacks_a_round_is_found(world, anna):
    game = world.game(anna, "easy", rounds_at_once=3)
    spoil(world, "DELETE FROM boards WHERE number = 2 AND table_id = {}", game)
    assert "2 of its 3 rounds" in lamapost(world, "check", status=1).stdout


def test_a_match_counts_as_one_game_as_it_does_for_a_backup(world, anna, tmp_path):
    game = world.game(anna, "easy", rounds_at_once=3)
    assert "games: 1)" in lamapost(world, "backup", tmp_path / "site.backup").stdout
    spoil(world, "UPDATE boards SET state = 'rubbish' WHERE table_id = {}", game)
    assert "(games: 1, with a fault: 1)" in lamapost(world, "check", status=1).stdout


def test_a_move_during_the_check_is_no_fault(world, anna, hide, monkeypatch):
    game, read = world.game(anna, hide), storage.moves

    def move_first(*arguments):
        monkeypatch.undo()
        world.mover(game, anna, hide).move(game)
        return read(*arguments)

    monkeypatch.setattr(storage, "moves", move_first)
    lamapost(world, "check")
    assert anna.view(game)["turn"] > 1
