"""What the machine may do to a site's settings."""

import pytest
from markupsafe import escape


@pytest.mark.parametrize("url", ["", "sqlite:///data/lamapost.sqlite3"])
def test_the_data_folders_path_may_hold_what_a_url_would_take_for_its_own(quick_host, url):
    (folder := quick_host.folder / "what? 100%41#").mkdir()
    quick_host.folder, settings = folder, {"data_dir": "data", "database_url": url}
    for command in ("migrate", "backup"):
        assert quick_host.call(command, **settings).returncode == 0
    assert list(folder.parent.iterdir()) == [folder] and (folder / "data/lamapost.sqlite3").exists()


@pytest.mark.parametrize("name", ['A, "B" <c@d>', "ラマの会" * 10, "=?utf-8?q?x?="])
def test_the_sites_name_is_shown_as_it_is_written(make_world, name):
    world = make_world(site_name=name)
    world.game(world.player("anna", mail=True), "easy")
    (sender,) = world.mails("turn")[0]["From"].addresses
    assert sender.display_name.replace(" ", "") == f"{name}(lamapost)".replace(" ", "")
    assert sender.addr_spec == "lamapost@localhost"
    page = world.http.get("/login").text
    assert f" · {escape(name)}</title>" in page and f"<span>{escape(name)}</span>" in page
    assert world.http.get("/manifest.webmanifest").json()["name"] == name
