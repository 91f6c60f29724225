from datetime import UTC, datetime, time, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from classroom.assignments import opening
from classroom.assignments.forms import AssignmentForm
from classroom.assignments.models import Assignment
from classroom.assignments.presets import PRESETS
from classroom.assignments.standings import standing
from classroom.people import enrollment
from games import live
from games.engine.options import SKILL_OPTIONS
from games.engine.registry import GAMES
from tests.cast import client_for, make_class, make_student
from tests.classroom.assignments.making import make_assignment, record_game
from tests.forms import OpenForm
from tests.reading import mentions


@pytest.fixture
def client(teacher):
    return client_for(teacher)


@pytest.fixture
def new(school_class):
    return reverse("assignments:create", args=[school_class.pk]) + "?preset=quad-small-numbers"


def submit(client, url, school_class, **changes):
    """Send the page's form back as it was shown, but for these changes."""
    form = client.get(url).context["form"]
    with timezone.override(school_class.zone):
        shown = {field.name: field.value() for field in form}
    data = {name: value for name, value in (shown | changes).items() if value is not None}
    return client.post(url, data)


def edit_url(assignment):
    return reverse("assignments:edit", args=[assignment.pk])


@pytest.mark.parametrize(
    "key", ["thirty-eight-quick", "quad-fractions", "beat-the-dealer-expressions"]
)
def test_a_preset_is_assigned_as_it_stands(client, school_class, student, key):
    url = reverse("assignments:create", args=[school_class.pk])
    assert f"?preset={key}" in client.get(url).text
    response = submit(client, f"{url}?preset={key}", school_class)
    assignment = Assignment.objects.get()
    assert response.url == assignment.get_absolute_url()
    assert (assignment.preset, assignment.title) == (key, PRESETS[key].title)
    assert assignment.due_at.astimezone(school_class.zone).time() == time(23, 59)
    assert live.revision([school_class.topic]) == 1
    assert opening.start(assignment, student).options.items() >= PRESETS[key].options.items()


@pytest.mark.parametrize("game", GAMES)
def test_every_option_of_every_game_has_a_field(school_class, game):
    form = AssignmentForm(instance=Assignment.for_game(school_class, game))
    printed = set(GAMES[game].options_type.__struct_fields__) - set(SKILL_OPTIONS)
    assert printed <= {field.name for field in form.more_fields}


def test_options_that_leave_the_level_drop_its_name(client, new, school_class):
    submit(client, new, school_class, arithmetic="fractions", joker_value=5, hints=False, seats=3)
    assignment = Assignment.objects.get()
    assert (assignment.preset, assignment.title, assignment.seats) == ("", "Quad", 3)
    assert assignment.options.items() >= {"joker_value": 5, "hints": False}.items()


def test_it_goes_to_the_students_in_the_link_and_to_groups(
    client, new, school_class, student, classmate
):
    make_student(school_class, "Cy")
    group = school_class.groups.create(name="Owls")
    group.students.add(classmate)
    submit(client, f"{new}&student={student.pk}", school_class, groups=[group.pk])
    assignment = Assignment.objects.get()
    assert (assignment.whole_class, set(assignment.students.all())) == (False, {student, classmate})


def test_another_classs_child_cannot_be_chosen(client, new, school_class, outsider):
    response = submit(client, new, school_class, whole_class=False, students=[outsider.pk])
    assert list(response.context["form"].errors) == ["students"]
    assert not mentions(response, outsider.given_name)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"due_at": "2027-03-14T02:30"}, "The clocks change then"),
        ({"due_at": "2027-11-07T01:30"}, "The clocks change then"),
        ({"due_at": "9999-12-31T23:59"}, "Check the year."),
        ({"opens_at": "0001-01-01T00:00"}, "Check the year."),
        ({"due_at": "2020-01-01T09:00"}, "must come after the opening date"),
        ({"due_at": "soon"}, "Enter a valid date"),
        ({"games_required": 0}, "greater than or equal to 1"),
        ({"seats": 6}, "less than or equal to 5"),
        ({"joker_value": 15}, "less than or equal to 14"),
        ({"whole_class": False}, "Choose at least one student."),
    ],
)
def test_bad_input_is_explained_once_and_saves_nothing(client, new, school_class, changes, message):
    assert submit(client, new, school_class, **changes).text.count(message) == 1
    assert not Assignment.objects.exists()


def test_a_deadline_moved_across_the_clock_change_keeps_its_time(
    client, new, school_class, student, classmate
):
    dates = {"opens_at": "2027-03-01T08:00", "due_at": "2027-03-10T23:59"}
    submit(client, new, school_class, games_required=1, **dates)
    assignment = Assignment.objects.get()
    assert assignment.due_at == datetime(2027, 3, 11, 5, 59, tzinfo=UTC)

    submit(client, edit_url(assignment), school_class, due_at="2027-03-17T23:59")
    assignment.refresh_from_db()
    assert assignment.due_at == datetime(2027, 3, 18, 4, 59, tzinfo=UTC)
    assert 'value="2027-03-17T23:59"' in client.get(edit_url(assignment)).text
    for url in (
        assignment.get_absolute_url(),
        reverse("assignments:list", args=[school_class.pk]),
        reverse("assignments:adjust", args=[assignment.pk, student.pk]),
    ):
        assert "Mar 17, 11:59 p.m." in strip_tags(client.get(url).text)

    in_time = datetime(2027, 3, 17, 23, 58, tzinfo=school_class.zone)
    record_game(assignment, student, 80, finished_at=in_time)
    record_game(assignment, classmate, 80, finished_at=in_time + timedelta(minutes=2))
    assert [standing(assignment, each).late for each in (student, classmate)] == [False, True]


def test_editing_leaves_games_and_shuffles_as_they_were(client, school_class, student):
    assignment = make_assignment(school_class, shuffle_seed="shared")
    table = opening.start(assignment, student)
    before = (table.options, table.state)
    submit(client, edit_url(assignment), school_class, rounds=5, game="quad")
    assignment.refresh_from_db()
    table.refresh_from_db()
    assert (assignment.options["rounds"], assignment.game) == (5, "beat-the-dealer")
    assert (table.options, table.state) == before
    assert assignment.shuffle_seed == "shared"


def test_a_copy_keeps_the_times_on_the_other_classs_clock(client, school_class, teacher):
    due_at = datetime(2099, 3, 17, 23, 59, tzinfo=school_class.zone)
    original = make_assignment(school_class, due_at=due_at, whole_class=False, shuffle_seed="a")
    other = make_class(teacher, "Room 9", time_zone="Europe/Madrid")
    OpenForm(client, reverse("assignments:copy", args=[original.pk])).send(classes=other.pk)
    copy = other.assignments.get()
    assert copy.due_at == due_at.replace(tzinfo=other.zone)
    assert (copy.title, copy.options, copy.whole_class) == ("Practice", original.options, True)
    assert copy.shuffle_seed not in ("", "a")


def test_a_copy_is_refused_where_its_time_does_not_exist(client, school_class, teacher):
    opens_at = datetime(2097, 3, 31, 2, 30, tzinfo=school_class.zone)
    original = make_assignment(school_class, opens_at=opens_at)
    other = make_class(teacher, "Room 9", time_zone="Europe/Madrid")
    response = OpenForm(client, reverse("assignments:copy", args=[original.pk])).send(
        classes=other.pk
    )
    assert "In Room 9 the clocks skip" in response.text
    assert Assignment.objects.count() == 1


def test_nothing_is_copied_to_another_teachers_class(client, assignment, outsider):
    data = {"classes": [outsider.school_class_id]}
    client.post(reverse("assignments:copy", args=[assignment.pk]), data)
    assert Assignment.objects.count() == 1


@pytest.mark.parametrize("title", ["", "Friday"])
def test_a_default_title_follows_the_preset(client, new, school_class, title):
    submit(client, new, school_class, title=title)
    preset = PRESETS["quad-four-operations"]
    options = Assignment.from_preset(school_class, preset).options
    submit(client, edit_url(Assignment.objects.get()), school_class, **options)
    assert Assignment.objects.get().title == (title or preset.title)


def test_an_archived_class_takes_no_assignment(client, new, school_class):
    form = client.get(new).context["form"]
    data = {field.name: field.value() for field in form if field.value() is not None}
    school_class.archive()
    assert "bring it back first" in client.post(new, data, follow=True).text
    assert not Assignment.objects.exists()


def test_it_can_be_edited_after_its_chosen_children_have_gone(
    client, school_class, student, outsider
):
    assignment = make_assignment(school_class, whole_class=False)
    assignment.students.add(student)
    page = submit(client, edit_url(assignment), school_class, students=[])
    assert "Choose at least one student." in page.text

    enrollment.move(student, outsider.school_class)
    submit(client, edit_url(assignment), school_class, title="Renamed", students=[])
    assert Assignment.objects.get().title == "Renamed"


def test_a_second_copy_says_that_nothing_was_copied(client, assignment, teacher):
    url = reverse("assignments:copy", args=[assignment.pk])
    data = {"classes": [make_class(teacher, "Room 9").pk]}
    assert "Copied to 1 class." in client.post(url, data, follow=True).text
    page = client_for(teacher).post(url, data, follow=True).text
    assert "Room 9 has this assignment already" in page
    assert "Copied to" not in page


def test_a_copy_is_known_whatever_has_been_edited_since(client, new, school_class, teacher):
    submit(client, new, school_class)
    original, other = Assignment.objects.get(), make_class(teacher, "Room 9")
    url = reverse("assignments:copy", args=[original.pk])
    OpenForm(client, url).send(classes=other.pk)
    for changes in ({}, {"title": "Renamed", "due_at": "2099-01-01T12:00"}):
        assert OpenForm(client, edit_url(original)).send(**changes).status_code == 302
        OpenForm(client, url).send(classes=other.pk)
    assert other.assignments.count() == 1


def test_a_copy_of_past_work_gets_dates_of_its_own(client, school_class, teacher):
    past = make_assignment(school_class, due_at=timezone.now() - timedelta(days=1))
    other = make_class(teacher, "Room 9")
    form = OpenForm(client, reverse("assignments:copy", args=[past.pk]))
    assert "would be overdue" in form.send(classes=other.pk, due_at="2020-01-01T12:00").text
    OpenForm(client, form.url).send(classes=other.pk)
    assert other.assignments.get().due_at > timezone.now() + timedelta(days=5)


@pytest.mark.parametrize(("also", "grade"), [({}, 80), ({"even_if_done": "on"}, None)])
def test_more_games_leave_finished_children_their_grades(
    client, school_class, student, classmate, also, grade
):
    assignment = make_assignment(school_class, games_required=2)
    for child, score in (student, 70), (student, 90), (student, 10), (classmate, 50):
        record_game(assignment, child, score)
    OpenForm(client, edit_url(assignment)).send(games_required=3)
    OpenForm(client, edit_url(assignment)).send(games_required=4, **also)
    assignment.refresh_from_db()
    assert standing(assignment, student).grade() == grade
    assert standing(assignment, classmate).games_required == 4


def test_more_time_gives_the_work_to_a_child_who_was_not_chosen(client, school_class, student):
    assignment = make_assignment(school_class, whole_class=False)
    url = reverse("assignments:adjust", args=[assignment.pk, student.pk])
    OpenForm(client, url).send(due_at="2099-01-01T12:00")
    assert standing(assignment, student).playable
