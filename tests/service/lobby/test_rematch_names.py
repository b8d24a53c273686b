import pytest


@pytest.mark.parametrize(
    ("name", "then"),
    [
        ("Friday llamas", ["Friday llamas 2", "Friday llamas 3"]),
        ("Cup 2027", ["Cup 2027 2", "Cup 2027 3"]),
        ("x" * 80, ["x" * 78 + " 2", "x" * 78 + " 3"]),
    ],
)
def test_a_rematch_is_numbered_in_its_name(world, anna, name, then):
    game = world.game(anna, "easy", name=name, rounds_at_once=1)
    for wanted in then:
        world.finish(game, anna)
        view = anna.post(f"/games/{game}/rematch")
        game = view["id"]
        assert view["name"] == wanted
