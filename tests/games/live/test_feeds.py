import time
from urllib.parse import urlsplit

import pytest
from django.core.signing import SignatureExpired

from games import live
from games.live.feeds import TOKEN_LIFETIME, topics_in

pytestmark = pytest.mark.django_db


def test_a_token_grants_its_topics_until_it_expires(monkeypatch):
    token = urlsplit(live.follow(["b", "a", "b"]).stream_url).query
    assert topics_in(token) == ["a", "b"]
    later = time.time() + TOKEN_LIFETIME.total_seconds() + 1
    monkeypatch.setattr(time, "time", lambda: later)
    with pytest.raises(SignatureExpired):
        topics_in(token)


def test_there_is_no_stream_when_streams_are_off(settings):
    settings.LIVE_STREAMS = False
    assert live.follow(["a"]).stream_url == ""


@pytest.mark.parametrize(
    ("query", "expected"),
    [("since=1", True), ("since=0", False), ("since=2", False), ("since=²", False), ("", False)],
)
def test_only_a_page_at_the_current_revision_is_unchanged(rf, query, expected):
    live.touch("a")
    assert live.unchanged(rf.get(f"/?{query}"), live.follow(["a"])) is expected
