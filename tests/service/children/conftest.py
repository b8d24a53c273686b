import pytest


@pytest.fixture
def adopt(world):
    """Adds a child, and gives a client with the child's token."""

    def adopt(guardian, name, **more):
        made = guardian.post("/me/children", {"name": name, **more}, 201)
        child = world.client(guardian.post(f"/me/children/{made['id']}/tokens", None, 201)["token"])
        child.id, child.name, child.seat = made["id"], name, {"player_id": made["id"]}
        child.path = f"/me/children/{child.id}"
        return child

    return adopt


@pytest.fixture
def mia(adopt, anna):
    return adopt(anna, "Mia")


@pytest.fixture
def close_site(world):
    return lambda: object.__setattr__(world.site.settings, "sign_up", "invitation")
