import pytest

from games.live.slow_views import is_slow


@pytest.mark.urls("tests.probe.urls")
@pytest.mark.parametrize(
    ("path", "expected"),
    [("/probe/slow", True), ("/probe/echo", False), ("/admin/", True), ("/nowhere", False)],
)
def test_only_marked_views_and_the_admin_are_slow(path, expected):
    assert is_slow(path) is expected
