"""Built in, so that no page has a reason to round a score in another way."""

from django import template

from .. import scores

register = template.Library()


@register.filter
def rounded(score: object) -> int | str:
    return scores.rounded(score) if isinstance(score, int | float) else ""
