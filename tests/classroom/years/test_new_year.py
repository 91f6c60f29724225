from datetime import timedelta

import pytest
from django.conf import settings
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.standings import standing
from classroom.hosting import chores
from classroom.people import enrollment
from classroom.people.models import Class, Student, Teacher, User
from classroom.reports.gradebook import class_gradebook
from classroom.years import handing_over, leavers
from classroom.years.forms import MOST_NEW_YEAR_FIELDS
from classroom.years.models import Handover, Leaver
from tests.cast import client_for, make_class, make_student, make_teacher
from tests.classroom.assignments.making import make_assignment, record_game
from tests.classroom.people.visiting import everything_stored, signed_in, who
from tests.classroom.reports.making import get, table_rows
from tests.forms import OpenForm
from tests.reading import words

NEW_YEAR = "/teach/new-year/"


def fields(choices):
    """A class's choice may come with the name of a new class."""
    typed = {}
    for key, choice in choices.items():
        if isinstance(key, Class):
            typed[f"class-{key.pk}"], _colon, typed[f"name-{key.pk}"] = choice.partition(":")
        else:
            typed[f"child-{key.pk}"] = choice
    return typed


def move_up(teacher, choices):
    return OpenForm(client_for(teacher), NEW_YEAR).send(**fields(choices))


def fresh(student):
    return Student.objects.get(pk=student.pk)


def choose_period(months):
    administrator = make_teacher("Head Teacher", is_administrator=True)
    OpenForm(client_for(administrator), reverse("years:retention")).send(months=months)
    get(administrator, "years:retention")  # Where saving leads.


def let_pass(days):
    gone = timedelta(days=days)
    Leaver.objects.update(left_at=F("left_at") - gone, erase_at=F("erase_at") - gone)
    leavers.erase_due()


@pytest.fixture
def leaver(teacher, school_class):
    child = make_student(school_class, "Lee", "Quillfeather")
    record_game(make_assignment(school_class), child, 80)
    move_up(teacher, {school_class: "leaving"})
    return child


def test_several_classes_move_up_in_one_sitting(
    teacher, other_teacher, school_class, student, classmate
):
    second, staying = make_class(teacher, "Room 3"), make_class(teacher, "Club")
    cy, dee, eve = (make_student(second, name) for name in ("Cy", "Dee", "Eve"))
    record_game(make_assignment(school_class), student, 80)
    move_up(
        teacher,
        {school_class: "new:Year 4", second: "new:year 4", classmate: "leaving"}
        | {dee: f"teacher-{other_teacher.pk}", eve: f"class-{staying.pk}"},
    )

    year_four = teacher.classes.get(name="Year 4")
    assert set(teacher.classes.current()) == {year_four, staying}
    assert (set(year_four.students.all()), staying.students.get()) == ({student, cy}, eve)
    assert (fresh(student).pictures, who(signed_in(fresh(student)))) == (
        student.pictures,
        student.user,
    )
    assert get(teacher, "reports:gradebook", year_four).context["book"].columns == []
    assert "80" in table_rows(get(teacher, "reports:gradebook", school_class))[2]
    assert table_rows(get(teacher, "years:leavers"))[1][:2] == ["Ben Sample", "Room 1"]
    assert table_rows(get(other_teacher, "years:leavers")) == []

    accept = reverse("years:accept", args=[Handover.objects.get().pk])
    client_for(other_teacher).post(accept, {"name": "Year 4 B"})
    assert (fresh(dee).school_class.name, bool(fresh(dee).moved_up_at)) == ("Year 4 B", True)


def test_co_teachers_go_on_with_children_whom_they_all_taught(
    teacher, other_teacher, school_class, student
):
    second, third = make_class(teacher, "Room 3"), make_class(teacher, "Room 5")
    for other_class in second, third:
        make_student(other_class, "Cy")
    stopped = make_teacher("Stopped")
    User.objects.filter(pk=stopped.pk).update(is_active=False)
    school_class.teachers.add(other_teacher, stopped)
    second.teachers.add(other_teacher)
    move_up(teacher, {school_class: "new:Year 4", second: "new:Merged", third: "new:merged"})
    assert set(Class.objects.get(name="Year 4").teachers.all()) == {teacher, other_teacher}
    assert Class.objects.get(name="Merged").teachers.get() == teacher


def test_a_plan_that_cannot_work_is_explained_and_moves_nobody(teacher, school_class, student):
    second = make_class(teacher, "Room 3")
    make_student(second, "Cy")
    for choices, message in [
        ({}, "Choose where at least one class goes."),
        ({school_class: "new", second: "leaving"}, "Name the new class."),
        ({student: "leaving", second: "leaving"}, "Say where this class goes."),
        ({school_class: f"class-{second.pk}", second: "leaving"}, "Room 3 is ending too"),
    ]:
        assert message in move_up(teacher, choices).text
    assert (teacher.classes.current().count(), Leaver.objects.count()) == (2, 0)


def test_a_page_left_open_moves_nobody_unseen_or_twice(teacher, school_class, student):
    form, other_tab = (OpenForm(client_for(teacher), NEW_YEAR) for _ in range(2))
    make_student(school_class, "Cy")
    plan = fields({school_class: "new:Year 4"})
    assert "joined while your page was open" in form.send(**plan).text
    assert form.send(**plan).status_code == 302
    assert other_tab.send(**plan).status_code == 200
    assert teacher.classes.current().get().students.count() == 2


def test_each_further_class_adds_the_same_to_the_page(teacher, django_assert_max_num_queries):
    client, options, sent = client_for(teacher), [], []
    for _ in range(3):
        make_teacher("Colleague")
        room = make_class(teacher)
        make_student(room, "Ada"), make_student(room, "Ben")
        with django_assert_max_num_queries(12):
            page = client.get(NEW_YEAR)
        options.append(page.text.count("<option"))
        sent.append(len(OpenForm(client, NEW_YEAR, page=page).fields))
    assert options == [11, 22, 33]
    assert sent[2] - sent[1] == sent[1] - sent[0] == 4


def test_a_form_too_long_to_send_is_refused_before_it_is_filled_in(monkeypatch, teacher, student):
    assert MOST_NEW_YEAR_FIELDS < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS - 100
    monkeypatch.setattr("classroom.years.forms.MOST_NEW_YEAR_FIELDS", 3)
    form = OpenForm(client_for(teacher), NEW_YEAR)
    late = make_student(student.school_class, "Cy")
    page = get(teacher, "years:new-year").text
    assert "too many to move up at once" in page
    assert "<select" not in page
    assert form.send(**fields({student.school_class: "leaving", late: ""})).status_code == 302


def test_many_classes_can_become_one(teacher):
    rooms = [make_student(make_class(teacher), "Ada").school_class for _ in range(65)]
    move_up(teacher, dict.fromkeys(rooms, "new:Everyone"))
    assert teacher.classes.current().get().students.count() == 65


def test_with_no_script_a_class_s_menus_can_be_listed_whole(
    teacher, other_teacher, school_class, student
):
    club, colleague = make_class(teacher, "Club"), f"teacher-{other_teacher.pk}"
    form = OpenForm(client_for(teacher), NEW_YEAR)
    plan = fields({school_class: "new:Year 4"})
    page = form.send(**plan, whole_menus=f"class-{school_class.pk}")
    [section] = page.context["form"].sections
    offered = [value for value, _label in section.children[student].field.choices]
    assert offered == ["", "new", "leaving", f"class-{club.pk}", colleague]
    assert fresh(student).school_class == school_class
    form.send(**fields({student: colleague}))
    assert Handover.objects.get().students.get() == student


def test_nobody_is_erased_until_the_school_chooses_a_period(leaver):
    for _ in range(2):
        let_pass(5000)
    assert fresh(leaver)
    administrator = make_teacher("Head Teacher", is_administrator=True)
    assert "until you choose a period" in get(administrator, "people:classes").text


def test_a_leaver_is_erased_after_the_period_and_a_warning(teacher, leaver):
    choose_period(12)
    let_pass(330)
    assert "will be erased" not in get(teacher, "people:classes").text
    let_pass(6)
    assert "1 child who has left will be erased" in words(get(teacher, "people:classes"))
    let_pass(29)
    assert fresh(leaver)
    Leaver.objects.update(erase_at=timezone.now())
    chores.tidy()
    assert "Quillfeather" not in everything_stored()


def test_nobody_is_erased_on_a_warning_that_was_never_shown(leaver, other_teacher):
    choose_period(12)
    for _ in range(2):
        get(other_teacher, "people:classes")
        let_pass(500)
    assert fresh(leaver)
    administrator = Teacher.objects.get(user__display_name="Head Teacher")
    assert "class will be erased for good on" in words(get(administrator, "people:classes"))
    let_pass(29)
    assert fresh(leaver)
    let_pass(2)
    assert not Student.objects.exists()


@pytest.mark.parametrize("shortened", [False, True])
def test_a_period_that_is_already_over_still_gives_the_whole_warning(teacher, leaver, shortened):
    choose_period(120 if shortened else 1)
    Leaver.objects.update(erase_at=None)
    let_pass(900)
    if shortened:
        choose_period(1)
    get(teacher, "people:classes")
    let_pass(29)
    assert fresh(leaver)
    let_pass(2)
    assert not Student.objects.exists()


@pytest.mark.parametrize("reprieve", ["kept", "moved", "class back", "longer", "no period"])
def test_a_warning_can_be_heeded(teacher, school_class, leaver, reprieve):
    choose_period(1)
    let_pass(1)
    get(teacher, "years:leavers")
    let_pass(19)
    assert Leaver.objects.get().erase_at
    {
        "kept": lambda: client_for(teacher).post(reverse("years:keep", args=[leaver.pk])),
        "moved": lambda: enrollment.move(fresh(leaver), make_class(teacher, "Room 3")),
        "class back": school_class.unarchive,
        "longer": lambda: choose_period(24),
        "no period": lambda: choose_period(""),
    }[reprieve]()
    for _ in range(2):
        let_pass(60)
    assert fresh(leaver)


@pytest.mark.parametrize("then", ["own class", "leaving", "teacher leaves"])
def test_an_offer_that_is_withdrawn_strands_nobody(
    teacher, other_teacher, school_class, student, then
):
    record_game(make_assignment(school_class), student, 80)
    move_up(teacher, {school_class: f"teacher-{other_teacher.pk}"})
    offer, desk = Handover.objects.get(), client_for(teacher)
    accept = reverse("years:accept", args=[offer.pk])
    if then == "teacher leaves":
        school_class.refresh_from_db()
        school_class.add_teacher(heir := make_teacher("Heir"))
        school_class.remove_teacher(teacher)
        desk = client_for(heir)
    else:
        assert desk.post(reverse("years:withdraw", args=[offer.pk])).url == accept
    assert (
        "already been answered or withdrawn"
        in client_for(other_teacher).get(accept, follow=True).text
    )
    assert "1 child from Room 1 has no class this year" in desk.get("/teach/").text

    if then == "leaving":
        desk.post(reverse("years:decline", args=[offer.pk]))
        assert Leaver.objects.get().student == student
    else:
        desk.post(accept, {"name": "Year 4"})
        assert class_gradebook(Class.objects.get(name="Year 4", students=student)).columns == []
    assert not Handover.objects.exists()


def test_a_child_moved_by_hand_from_last_year_starts_a_new_one(teacher, school_class, student):
    record_game(make_assignment(school_class), student, 80)
    school_class.archive()
    this_year = make_class(teacher, "Year 4")
    client_for(teacher).post(
        reverse("people:move", args=[student.pk]), {"school_class": this_year.pk}
    )
    book = class_gradebook(this_year)
    assert (len(book.rows), book.columns) == (1, [])


def test_a_new_year_ends_the_offer_of_the_class(teacher, other_teacher, school_class, student):
    handing_over.offer_class(school_class, teacher, other_teacher)
    accept = reverse("years:accept", args=[Handover.objects.get().pk])
    move_up(teacher, {school_class: "new:Year 4"})
    client_for(other_teacher).post(accept)
    assert school_class.teachers.get() == teacher


def test_a_leaver_in_mid_year_can_come_back_to_the_same_year(teacher, school_class, student):
    overdue = make_assignment(school_class, due_at=timezone.now())
    leavers.mark(school_class, [student])
    assert not school_class.students.exists()
    assert table_rows(get(teacher, "years:leavers"))[1][:2] == ["Ada Sample", "Left Room 1"]
    enrollment.move(student, school_class)
    assert (student.moved_up_at, Leaver.objects.count()) == (None, 0)
    assert standing(overdue, student).overdue
