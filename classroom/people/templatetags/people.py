from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from .. import addresses, following
from ..models import Class, Teacher

register = template.Library()

register.simple_tag(addresses.qr_code)
register.simple_tag(addresses.site_url)
register.simple_tag(following.follow_class)


@register.simple_tag
def school_leaders() -> list[Teacher]:
    leaders = Teacher.objects.filter(is_leader=True, user__is_active=True)
    return list(leaders.select_related("user").order_by("user__display_name"))


@register.simple_block_tag
def class_tabs(content: str, school_class: Class) -> SafeString:
    """The tabs of a class's pages. The tag's content names the current one."""
    context = {"school_class": school_class, "tab": content.strip()}
    return render_to_string("people/_class_tabs.html", context)
