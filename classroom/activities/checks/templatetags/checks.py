from django import template

from ..models import is_waiting

register = template.Library()
register.filter("has_a_check", is_waiting)
