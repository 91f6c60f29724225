from datetime import timedelta

from django.http import HttpRequest, QueryDict

# The same form sent again within this time was meant only once.
DOUBLE_CLICK = timedelta(seconds=10)


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. Unlike `request.POST or None`, an empty post gets its errors."""
    return request.POST if request.method == "POST" else None
