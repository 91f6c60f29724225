import pytest
from django.core.management import CommandError

from classroom.hosting.server import launch


def test_a_site_that_has_lost_its_key_starts_only_when_given_one(
    data_dir, transactional_db, monkeypatch
):
    (data_dir / "secret-key").write_text("")
    with pytest.raises(CommandError, match="secret-key, is missing or empty"):
        launch.prepare()
    monkeypatch.setenv("CARDINAL_SECRET_KEY", "a sample key")
    launch.prepare()
    assert not (data_dir / "secret-key").read_text()
