"""The providers that can be used. Without the library there are none."""

from django.db.models import QuerySet

from .. import extra
from .models import Provider


def is_installed() -> bool:
    return extra.is_installed("authlib")


def saved() -> QuerySet[Provider]:
    return Provider.objects.all() if is_installed() else Provider.objects.none()


def offered() -> QuerySet[Provider]:
    return saved().filter(is_on=True)
