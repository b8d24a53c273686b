import pytest

from lamapost_service.moderation import operators
from tests.service.web.surfing import Surfer


def make_operator(world):
    rosa = world.player("rosa", mail=True)
    operators.set_operator(world.site, rosa.id, True, world.now)
    world.work()
    return rosa


@pytest.fixture
def rosa(world):
    """The operator."""
    return make_operator(world)


@pytest.fixture
def desk(world, rosa):
    """Her browser, freshly signed in."""
    return Surfer(world).sign_in(rosa)
