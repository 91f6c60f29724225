import pytest


@pytest.fixture
def data_dir(settings, tmp_path):
    """A data folder for this test alone. The database stays the test run's."""
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    (settings.DATA_DIR / "secret-key").write_text(settings.SECRET_KEY)
    return settings.DATA_DIR
