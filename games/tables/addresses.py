from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def next_path(request: HttpRequest) -> str:
    """The request's `next`, if it is a path on this site, or else ""."""
    path = request.POST.get("next") or request.GET.get("next", "")
    # Without the slash, `redirect` would take it for the name of a view.
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_ours else ""
