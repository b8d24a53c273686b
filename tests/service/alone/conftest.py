import pytest

from lamapost_service.lobby import daily, new_games


@pytest.fixture(autouse=True)
def _seeded_daily_deals(_seeded_deals, monkeypatch):
    monkeypatch.setattr(daily, "secrets", new_games.secrets)
