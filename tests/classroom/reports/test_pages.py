"""What holds for every report: it opens with little to show, and costs a bigger class no more."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.assignments.models import Adjustment
from classroom.reports.exports.formats import ANSWER_FORMATS, GRADE_FORMATS, STANDARDS_FORMATS
from tests.cast import client_for, make_student
from tests.classroom.reports.making import assign_preset, record_answers


def pages(school_class, student, assignment=None, seat=None):
    urls = [
        *(reverse(f"reports:{name}", args=[school_class.pk]) for name in CLASS_PAGES),
        *(reverse(f"reports:{name}", args=[student.pk]) for name in STUDENT_PAGES),
    ]
    export = reverse("reports:export", args=[school_class.pk])
    urls += [
        f"{export}?format={key}" for key in (*GRADE_FORMATS, *ANSWER_FORMATS, *STANDARDS_FORMATS)
    ]
    if assignment:
        urls.append(reverse("reports:work", args=[assignment.pk, student.pk]))
        for view in ("change", "history"):
            urls.append(reverse(f"admin:reports_gamescore_{view}", args=[seat.pk]))
            urls.append(reverse(f"admin:reports_assignmentscores_{view}", args=[assignment.pk]))
    return urls


CLASS_PAGES = ["class", "gradebook", "standards", "export", "families"]
STUDENT_PAGES = ["student", "family", "student-data"]
ADMIN_LISTS = [
    "/admin/",
    *(f"/admin/reports/{name}/" for name in ("gamescore", "assignmentscores", "dailypractice")),
]


def test_every_page_opens_for_a_class_that_has_done_nothing(teacher, school_class, student):
    client = client_for(teacher)
    for url in pages(school_class, student) + ADMIN_LISTS:
        assert client.get(url).status_code == 200, url


@pytest.mark.parametrize("name", CLASS_PAGES)
def test_every_page_opens_for_a_class_with_no_children(teacher, school_class, assignment, name):
    url = reverse(f"reports:{name}", args=[school_class.pk])
    assert client_for(teacher).get(url).status_code == 200


def test_queries_do_not_grow_with_the_class(teacher, school_class, student):
    def add_work(children):
        assignment = assign_preset(school_class, "quad-four-operations")
        for child in children:
            seat = record_answers(assignment, child, *["9 − 4 = 13 added_instead"] * 12)
            Adjustment.objects.create(assignment=assignment, student=child, comment="Seen")
        return assignment, seat

    def counts():
        found = {}
        for url in urls:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            found[url] = len(queries)
        return found

    client = client_for(teacher)
    urls = pages(school_class, student, *add_work([student])) + ADMIN_LISTS
    counts()  # Fills Django's own caches.
    before = counts()
    children = [student, *(make_student(school_class, f"Child {n}") for n in range(4))]
    add_work(children)
    add_work(children)
    assert counts() == before
