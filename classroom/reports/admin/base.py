"""What all of the admin's lists have in common."""

import re
from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst

from classroom.common.ids import is_too_long
from classroom.people.names import fold

_MOST_WORDS = 8


def search_words(search_term: str) -> list[str]:
    return search_term.replace('"', " ").split()[:_MOST_WORDS]


def containing(word: str, rows: QuerySet, *fields: str) -> list[int]:
    """The ids of the rows with the word in one of these fields, whatever its case and accents.

    It is done here because SQLite ignores case only in ASCII, and neither database ignores accents.
    """
    word = fold(word) or word
    found = rows.values_list("pk", *fields)
    return [pk for pk, *texts in found if any(word in fold(text) for text in texts)]


class BaseAdmin(admin.ModelAdmin):
    """Adds and deletes nothing, and takes no lookup from the address but its own filters'."""

    # For each filter's parameter, the lookup that it filters on.
    filter_lookups: dict[str, str] = {}

    list_per_page = 30
    list_max_show_all = 0
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would allow any of the model's columns, a shuffle's seed among them.
        return lookup in self.filter_lookups

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        for word in search_words(search_term):
            queryset = queryset.filter(pk__in=containing(word, queryset, *self.search_fields))
        return queryset, False

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        if is_too_long(object_id):
            return None
        return super().get_object(request, object_id, from_field)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def response_action(self, request: HttpRequest, queryset: QuerySet) -> Any:
        ids = request.POST.getlist(ACTION_CHECKBOX_NAME)
        if any(map(is_too_long, ids)):
            raise BadRequest("A selected row's id is too long.")
        try:
            queryset.filter(pk__in=ids)
        except ValueError:
            raise BadRequest("A selected row's id is not a number.") from None
        return super().response_action(request, queryset)

    def action_checkbox(self, obj: Model) -> SafeString:
        # Django puts the row's name in the checkbox's aria-label, where a tag would be read out.
        return mark_safe(re.sub("</?bdi>", "", super().action_checkbox(obj)))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False
