"""An operator's slips are refused with the remedy, and never acted on quietly."""

import pytest

from genewire.cli import backup, members, worker
from genewire.cli.processes import load_settings
from genewire.errors import OptionError, StateError
from genewire.settings import Settings
from genewire.store.setup import note_where_tables_are, set_up

ADDRESS = "postgresql://127.0.0.1:1/never-reached"


def test_tables_left_behind_by_a_move_are_not_used(tmp_path):
    set_up(Settings(data_dir=tmp_path))
    note_where_tables_are(Settings(data_dir=tmp_path, database_url=ADDRESS))
    with pytest.raises(StateError, match="Set GENEWIRE_DATABASE_URL"):
        backup.backup(tmp_path / "stale.zip", tmp_path)
    with pytest.raises(StateError, match="Set GENEWIRE_DATABASE_URL"):
        set_up(Settings(data_dir=tmp_path))


def test_a_laptop_is_not_backed_up_from_the_servers_database(tmp_path, monkeypatch):
    set_up(Settings(data_dir=tmp_path))
    monkeypatch.setenv("GENEWIRE_DATABASE_URL", ADDRESS)
    with pytest.raises(OptionError, match="tables of its own"):
        backup.backup(tmp_path / "empty.zip", tmp_path)


def test_a_worker_refuses_the_wrong_directory_before_any_upload(tmp_path, monkeypatch):
    monkeypatch.setenv("GENEWIRE_DATABASE_URL", ADDRESS)
    monkeypatch.setattr(worker, "DATABASE_PATIENCE", 0)
    with pytest.raises(StateError, match="mount its data volume"):
        worker.worker(tmp_path)


def test_a_small_size_needs_its_unit(tmp_path, capsys):
    set_up(Settings(data_dir=tmp_path)).members.invite("Bench")
    with pytest.raises(OptionError, match="like 50GB"):
        members.limit("Bench", storage="50", data_dir=tmp_path)
    with pytest.raises(OptionError, match="give it a unit"):
        load_settings(worker_memory="8")
    members.limit("Bench", storage="50G", data_dir=tmp_path)
    assert "of 50 GB" in capsys.readouterr().out
    assert load_settings(member_storage="5000000").member_storage == 5_000_000
