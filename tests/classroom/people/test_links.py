"""A link ends with its reason."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.people import enrollment, links
from classroom.people.models import Link
from classroom.years import handing_over, leavers
from classroom.years.models import Handover
from tests.cast import client_for, family_link, make_class, make_teacher, substitute_link
from tests.classroom.people.visiting import url
from tests.classroom.reports.making import table_rows


def works(client, link):
    return client.get(link if isinstance(link, str) else link.get_absolute_url()).status_code == 200


def change_teacher(teacher, **terms):
    desk = client_for(make_teacher("Head", is_administrator=True))
    desk.post(reverse("admin:people_teacher_change", args=[teacher.pk]), {"name": "A", **terms})


@pytest.mark.parametrize("issuer_is_known", [True, False])
@pytest.mark.parametrize("how", ["removed", "hands over", "stopped"])
def test_a_teacher_s_links_go_with_them(
    client, teacher, other_teacher, school_class, student, how, issuer_is_known
):
    own = [family_link(student), substitute_link(school_class)]
    if not issuer_is_known:
        Link.objects.update(issued_by=None)
    school_class.add_teacher(other_teacher)
    kept = Link.objects.issue(Link.Kind.FAMILY, student=student, issued_by=other_teacher)
    page = client_for(teacher).get(reverse("reports:family-link", args=[student.pk])).text
    assert (own[0].token in page, kept.token in page) == (True, False)

    if how == "removed":
        client_for(other_teacher).post(url("remove-teacher", school_class.pk, teacher.pk))
    elif how == "hands over":
        handing_over.offer_class(school_class, teacher, make_teacher("Heir"))
        handing_over.accept_class(Handover.objects.get())
    else:
        change_teacher(teacher)

    assert [works(client, link) for link in (*own, kept)] == [False, False, True]


@pytest.mark.parametrize("issuer_is_known", [True, False])
def test_a_family_link_follows_a_child_only_as_far_as_its_teacher_does(
    client, teacher, other_teacher, student, issuer_is_known
):
    link = family_link(student)
    if not issuer_is_known:
        Link.objects.update(issued_by=None)
    enrollment.move(student, make_class(teacher, "Room 2"))
    assert works(client, link)
    enrollment.move(student, make_class(other_teacher, "Room 3"))
    assert not works(client, link)


def test_a_family_link_ends_for_a_leaver_and_after_a_year(client, student, classmate, monkeypatch):
    gone, staying = family_link(student), family_link(classmate)
    leavers.mark(student.school_class, [student])
    assert (works(client, gone), works(client, staying)) == (False, True)
    next_year = timezone.now() + timedelta(days=366)
    monkeypatch.setattr(timezone, "now", lambda: next_year)
    assert not works(client, staying)


def test_an_administrator_s_links_end_with_the_role(client, teacher):
    administrator = make_teacher("Former head", is_administrator=True)
    made = [links.invitation_path(administrator), links.reset_path(teacher, administrator)]
    assert all(works(client, link) for link in made)
    change_teacher(administrator, is_active="on")
    assert not any(works(client, link) for link in made)


def test_a_reset_link_ends_when_its_teacher_signs_in(client, teacher):
    link = links.reset_path(teacher)
    client_for(teacher)
    assert not works(client, link)


def test_a_class_s_links_are_listed(teacher, school_class, student, outsider):
    link = family_link(student)
    family_link(outsider)
    page = client_for(teacher).get(url("links", school_class.pk))
    ends = link.ends_at.astimezone(school_class.zone)
    assert table_rows(page)[1:] == [
        [
            "The family of Ada Sample",
            "Owner Teacher",
            f"{ends:%b} {ends.day}, {ends.year}",
            "Revoke",
        ]
    ]


def test_links_that_a_restore_cannot_vouch_for_wait_for_a_teacher(
    client, teacher, school_class, student
):
    link, desk = family_link(student), client_for(teacher)
    links.after_restore({})
    assert not works(client, link)
    assert url("links", school_class.pk) in desk.get(url("classes")).text
    desk.post(url("resume-links", school_class.pk))
    assert works(client, link)
