from classroom.hosting.server import launch


def test_a_site_that_has_lost_its_key_says_so(data_dir, transactional_db, caplog):
    launch.prepare()
    assert not caplog.records
    (data_dir / "secret-key").unlink()
    launch.prepare()
    assert "Made a new key" in caplog.text
