import segno
from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from .. import following, links
from ..models import Class, Teacher

register = template.Library()

# Each tab's pages, by the word that their templates give: a name, and a route that takes the class.
TABS = {
    "Today": {"today": ("Today", "reports:class"), "live": ("Live board", "live_class:board")},
    "Play": {"play": ("Play", "assignments:list"), "paper": ("Guides and paper", "lessons:index")},
    "Progress": {
        "standards": ("Standards", "reports:standards"),
        "checks": ("Checks", "checks:list"),
        "gradebook": ("Gradebook", "reports:gradebook"),
        "families": ("Family sheets", "reports:families"),
        "export": ("Export", "reports:export"),
    },
    "Class": {
        "students": ("Children", "people:students"),
        "practice": ("Daily practice", "practice:plan"),
        "links": ("Links", "people:links"),
        "settings": ("Settings", "people:class-settings"),
    },
}

register.simple_tag(links.site_url)
register.simple_tag(following.follow_class)


@register.simple_tag
def qr_code(url: str) -> SafeString:
    # Naming a mask skips the search for the best one, which is most of the work.
    code = segno.make_qr(url, error="m", mask=2)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff"))


@register.simple_tag
def school_leaders() -> list[Teacher]:
    leaders = Teacher.objects.filter(is_leader=True, user__is_active=True)
    return list(leaders.select_related("user").order_by("user__display_name"))


@register.simple_block_tag
def class_tabs(content: str, school_class: Class) -> SafeString:
    """The tabs of a class's pages. The tag's content names the current one."""
    current = content.strip()
    context = {
        "school_class": school_class,
        "current": current,
        "tabs": [
            (name, next(iter(pages.values()))[1], current in pages) for name, pages in TABS.items()
        ],
        "pages": next((pages for pages in TABS.values() if current in pages), {}),
    }
    return render_to_string("people/_class_tabs.html", context)
