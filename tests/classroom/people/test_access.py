"""Every URL of the app, tried by everyone who should not reach it."""

import pytest
from django.test import Client
from django.urls import get_resolver

from tests.cast import client_for, make_teacher
from tests.classroom.people.visiting import everything_stored, url

OPEN_TO_ALL = "front code join secret badge sign-out sign-in set-up invitation reset-password"
ANY_TEACHER = "classes new-class change-password"
ADMINISTRATOR = "teachers invite reset-link"
OF_A_CLASS = """
    students add-students preview-students confirm-students cards new-group class-settings
    replace-code add-teacher remove-teacher archive unarchive delete-class
"""
OF_A_STUDENT = "student card unlock reset-sign-in move delete-student"
OF_A_GROUP = "group delete-group"
OWNED = f"{OF_A_CLASS} {OF_A_STUDENT} {OF_A_GROUP}".split()


@pytest.fixture
def paths(teacher, school_class, student):
    group = school_class.groups.create(name="Owls")
    arguments = (
        dict.fromkeys(f"{ANY_TEACHER} {ADMINISTRATOR}".split(), ())
        | dict.fromkeys(OF_A_CLASS.split(), (school_class.pk,))
        | dict.fromkeys(OF_A_STUDENT.split(), (student.pk,))
        | dict.fromkeys(OF_A_GROUP.split(), (group.pk,))
        | {"remove-teacher": (school_class.pk, teacher.pk), "reset-link": (teacher.pk,)}
    )
    return {name: url(name, *args) for name, args in arguments.items()}


def test_every_route_is_listed_here(paths):
    routes = get_resolver().namespace_dict["people"][1].reverse_dict
    assert {name for name in routes if isinstance(name, str)} == {*paths, *OPEN_TO_ALL.split()}


def test_a_stranger_is_sent_to_sign_in(paths):
    stranger = Client()
    for path in paths.values():
        for response in (stranger.get(path), stranger.post(path)):
            assert response.url == f"{url('sign-in')}?next={path}"


def test_no_child_reaches_a_teachers_page(paths, student, outsider):
    for client in (client_for(student), client_for(outsider)):
        for path in paths.values():
            assert client.post(path).status_code == 404, path


@pytest.mark.parametrize("is_administrator", [False, True])
def test_another_teacher_finds_nothing_and_changes_nothing(paths, is_administrator):
    client = client_for(make_teacher("Other Teacher", is_administrator=is_administrator))
    before = everything_stored()
    for name in OWNED:
        assert client.post(paths[name]).status_code == 404, name
        assert client.get(paths[name]).status_code in (404, 405), name
    assert everything_stored() == before


def test_only_the_administrator_manages_teachers(paths, teacher, student):
    client = client_for(teacher)
    assert {client.post(paths[name]).status_code for name in ADMINISTRATOR.split()} == {404}
    client = client_for(make_teacher("Sample Administrator", is_administrator=True))
    assert {client.post(paths[name]).status_code for name in ADMINISTRATOR.split()} == {200}
    assert client.post(url("reset-link", student.pk)).status_code == 404


def test_the_owner_reaches_every_page(paths, teacher):
    client = client_for(teacher)
    names = [*ANY_TEACHER.split(), *OWNED]
    names.sort(key=lambda name: name.startswith("delete"))
    for name in names:
        assert client.get(paths[name]).status_code in (200, 405), name
        assert client.post(paths[name]).status_code in (200, 302), name


def test_an_absurd_id_is_simply_not_found(teacher, school_class):
    client, absurd = client_for(teacher), 10**30
    for name in ("students", "student", "group"):
        assert client.get(url(name, absurd)).status_code == 404
    assert client.post(url("remove-teacher", school_class.pk, absurd)).status_code == 404
    client.get(url("join", school_class.code))
    assert client.post(url("secret", absurd)).url == "/"
    assert client.post(url("add-teacher", school_class.pk), {"teacher": absurd}).status_code == 302
    group = {"name": "Owls", "students": [absurd]}
    assert client.post(url("new-group", school_class.pk), group).status_code == 200
