"""What a page needs in order to follow some topics."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.http import HttpRequest

from .topics import revision

STREAM_PATH = "/live/stream"
TOKEN_LIFETIME = timedelta(hours=24)


@dataclass(frozen=True)
class Feed:
    topics: tuple[str, ...]
    revision: int

    @property
    def stream_url(self) -> str:
        """Empty when streams are turned off, which makes the page poll."""
        if not settings.LIVE_STREAMS:
            return ""
        return f"{STREAM_PATH}?{signing.dumps(self.topics, salt=__name__)}"


def follow(topics: Iterable[str], *, known: Mapping[str, int] | None = None) -> Feed:
    """Call this before reading the page's data, so that a change in between is fetched again.

    A page and its partial must follow the same topics. For data that has already been read,
    `known` gives its topics with the revisions that they had then.
    """
    known = known or {}
    names = {*topics, *known}
    return Feed(tuple(sorted(names)), revision(names - known.keys()) + sum(known.values()))


def unchanged(request: HttpRequest, feed: Feed) -> bool:
    """Whether this is a refresh from a page that already shows the feed's revision."""
    return request.GET.get("since") == str(feed.revision)


def topics_in(token: str) -> list[str]:
    """The topics that a stream's token grants. Raises `BadSignature` if forged or expired.

    A page whose token is refused keeps up by polling.
    """
    return list(signing.loads(token, salt=__name__, max_age=TOKEN_LIFETIME))
