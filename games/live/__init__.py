"""Live pages. A change touches topics; a page follows some, and refreshes when they move.

In the view, read the feed before the page's data, and answer a needless refresh with 204:

    feed = live.follow([f"table:{table.pk}"])
    if live.unchanged(request, feed):
        return HttpResponse(status=204)

The page includes `live/_region.html`, which describes the markup.
"""

from .feeds import Feed, follow, unchanged
from .pushing import push
from .slow_views import giving_way, slow
from .topics import revision, touch

__all__ = ["Feed", "follow", "giving_way", "push", "revision", "slow", "touch", "unchanged"]
