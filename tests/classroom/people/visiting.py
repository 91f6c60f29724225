"""Doing what a browser would, with Django's test client."""

from django.apps import apps
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

PASSWORD = "plum orchard kite"


def url(name, *args):
    return reverse(f"people:{name}", args=args)


def device_in(school_class, **options):
    client = Client(**options)
    client.get(url("join", school_class.code))
    return client


def tap(client, student, pictures=None):
    taps = (pictures or student.pictures).split()
    return client.post(url("secret", student.pk), {"picture": taps})


def wrong_pictures(student):
    return " ".join(reversed(student.pictures.split()))


def signed_in(student):
    client = device_in(student.school_class)
    tap(client, student)
    assert who(client) == student.user
    return client


def who(client):
    user = get_user(client)
    return user if user.is_authenticated else None


def with_password(teacher):
    teacher.user.set_password(PASSWORD)
    teacher.user.save()
    return teacher


def sign_in(client, username, password=PASSWORD):
    return client.post(url("sign-in"), {"username": username, "password": password})


def shown_names(school_class):
    return list(school_class.students.order_by("pk").values_list("user__display_name", flat=True))


def everything_stored():
    """Every value in every table, with sessions decoded."""
    rows = [list(model._base_manager.values()) for model in apps.get_models()]
    sessions = [each.get_decoded() for each in apps.get_model("sessions.Session").objects.all()]
    return repr((rows, sessions))
