import threading
from datetime import UTC, datetime, timedelta

from celery import Celery
from celery.beat import Scheduler

from lamapost_service.config.settings import read_settings
from lamapost_workers.background import beat


def test_the_sweep_is_due_at_once_and_again_on_time_though_the_clock_steps_back(tmp_path):
    app = Celery(set_as_current=False)
    given = {"LAMAPOST_DATA_DIR": str(tmp_path), "LAMAPOST_SWEEP_SECONDS": "2.5"}
    beat.configure(app, read_settings(given))
    first = Scheduler(app).schedule[beat.SWEEP]
    assert first.is_due() == (True, 2.5)
    second = next(first)
    app.now = lambda: datetime.now(UTC) - timedelta(hours=1)
    assert second.is_due().next <= 2.5


def test_beat_leaves_no_file_in_the_folder_that_it_was_started_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app, sent = Celery(set_as_current=False, broker="memory://"), threading.Event()
    monkeypatch.setattr(app, "send_task", lambda *_, **__: sent.set())
    beat.configure(app, read_settings({"LAMAPOST_DATA_DIR": str(tmp_path / "data")}))
    with beat.in_background(app):
        assert sent.wait(60)
    assert [each.name for each in tmp_path.iterdir()] == ["data"]
