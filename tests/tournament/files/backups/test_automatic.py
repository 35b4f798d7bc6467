from datetime import UTC, datetime, timedelta

from django.utils import timezone

from tests.builders import enter
from tournament.files.backups.folder import latest_backup, next_path, thin_out, worth_keeping
from tournament.jobs.backing_up import schedule_backup
from tournament.models import Job, JobState

NOON = datetime(2026, 6, 15, 4, tzinfo=UTC)


def test_a_year_of_backups_thins_to_the_last_ten_and_ever_fewer_older_ones():
    made = [NOON - timedelta(minutes=20 * step) for step in range(365 * 72)]
    kept = worth_keeping(made)
    assert set(made[:10]) < kept
    assert len(kept) <= 10 + 6 + 7 + 6
    assert timedelta(days=120) < NOON - min(kept) < timedelta(days=186)


def test_thinning_spares_the_newest_and_any_that_was_renamed(tmp_path):
    names = [f"automatic-2026-06-15T0400{second:02}Z.zip" for second in range(20)]
    for name in [*names, "automatic-keep-this.zip"]:
        (tmp_path / name).touch()
    # As after the clock was set back.
    thin_out("automatic", newest=tmp_path / names[0])
    left = {path.name for path in tmp_path.iterdir()}
    assert left == {names[0], *names[10:], "automatic-keep-this.zip"}


def test_backups_keep_their_order_after_the_clock_is_put_back(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "backups").mkdir()
    for second in range(12):
        (tmp_path / f"backups/automatic-2099-01-01T0000{second:02}Z.zip").touch()
    since = [
        tmp_path / f"backups/automatic-2001-01-01T0000{60 - n}Z-n{n}.zip" for n in range(1, 12)
    ]
    for path in since:
        path.touch()
        thin_out("automatic", newest=path)
        assert latest_backup().path == path
    last_before = tmp_path / "backups/automatic-2099-01-01T000011Z.zip"
    assert set((tmp_path / "backups").iterdir()) == {last_before, *since[1:]}
    assert next_path("before-migration").name.endswith("Z-n12.zip")


def test_a_backup_is_due_after_five_minutes_and_only_if_something_changed(
    heats, organiser, monkeypatch
):
    start = timezone.now()

    def is_due(minutes):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=minutes))
        schedule_backup()
        return bool(Job.objects.filter(state=JobState.WAITING).update(state=JobState.DONE))

    assert is_due(0)
    enter(heats, "H1", 1, 0, 1, 2, 3)
    assert not is_due(4)
    assert is_due(6)
    assert not is_due(60)
    organiser.set_password("another")
    organiser.save()
    assert is_due(70)
    assert not is_due(80)
