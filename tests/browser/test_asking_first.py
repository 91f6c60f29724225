"""What cannot be undone asks first, even of a double click and with no script."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.classroom.activities.live_class.classes import sign_in
from tests.classroom.assignments.making import make_assignment, seat_together


def test_remove_leave_and_end(visit, teacher, other_teacher, school_class, student, classmate):
    school_class.teachers.add(other_teacher)
    sign_in(student, classmate)
    table = seat_together(make_assignment(school_class, opponents="choice"), student, classmate)
    page = visit(teacher.user, java_script_enabled=False)

    page.goto(reverse("live_class:board", args=[school_class.pk]))
    page.get_by_text("Manage").click()
    page.get_by_text("End this table").click()
    table.refresh_from_db()
    assert not table.is_over
    page.get_by_role("button", name="Yes, end it").click()
    expect(page.get_by_text("Nobody is playing right now.")).to_be_visible()

    page.goto(reverse("people:class-settings", args=[school_class.pk]))
    page.get_by_text("Remove…").dblclick()
    page.get_by_text("Leave this class…").click()
    expect(page.get_by_role("button", name="Yes, leave")).to_be_visible()
    assert school_class.teachers.count() == 2
    page.get_by_text("Remove…").click()
    page.get_by_role("button", name="Yes, remove").click()
    expect(page.get_by_text("no longer teaches this class")).to_be_visible()
    assert school_class.teachers.get() == teacher
