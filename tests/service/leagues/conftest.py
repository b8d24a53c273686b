import pytest


@pytest.fixture
def club(world):
    return [world.player(name) for name in ("berta", "carles", "dai", "emi")]
