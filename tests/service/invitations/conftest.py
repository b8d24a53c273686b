import pytest

from tests.service.invitations.places import Place


@pytest.fixture(params=[False, True], ids=["seat", "league"])
def place(request, anna):
    return lambda *people, by=anna: Place(by, request.param, *people)
