from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from .. import addresses, following
from ..models import Class

register = template.Library()

register.simple_tag(addresses.qr_code)
register.simple_tag(following.follow_class)


@register.simple_block_tag(takes_context=True)
def class_tabs(context: template.Context, content: str, school_class: Class) -> SafeString:
    """The tabs of a class's pages. The tag's content names the current one."""
    token = context.get("csrf_token")
    tabs = {"school_class": school_class, "tab": content.strip(), "csrf_token": token}
    return render_to_string("people/_class_tabs.html", tabs)
