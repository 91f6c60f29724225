from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.assignments import opening
from classroom.assignments.models import Adjustment, ClassGame
from games.tables.models import Seat
from tests.cast import client_for, make_student
from tests.classroom.assignments.making import make_assignment, record_game
from tests.classroom.reports.making import csv_rows, get, table_rows
from tests.playing import play_out
from tests.reading import words


def test_every_state_has_its_own_words(teacher, school_class):
    due_at = timezone.now() - timedelta(days=1)
    assignment = make_assignment(school_class, games_required=2, due_at=due_at, whole_class=False)
    a, b, c, d, e, f, _g = children = [make_student(school_class, name) for name in "ABCDEFG"]
    assignment.students.set(children[:-1])
    for score in (80, 85):
        record_game(assignment, a, score, finished_at=due_at, outcome="won")
        record_game(assignment, b, score)
    record_game(assignment, c, 0)
    Adjustment.objects.create(assignment=assignment, student=d, excused=True)
    Adjustment.objects.create(assignment=assignment, student=e, score=70)
    Adjustment.objects.create(assignment=assignment, student=f, due_at=due_at + timedelta(days=9))

    assert table_rows(get(teacher, "reports:gradebook", school_class))[1:] == [
        ["A Sample", "83", "83 2 wins"],
        ["B Sample", "83", "83 0 wins Late"],
        ["C Sample", "", "0 0 wins 1 of 2 played · Overdue"],
        ["D Sample", "", "Excused"],
        ["E Sample", "70", "70 Overridden"],
        ["F Sample", "", "Not started"],
        ["G Sample", "", "Not assigned"],
        ["Class average", "", "78 3 of 5 done"],
    ]


def test_pages_exports_and_admin_agree(teacher, school_class, student, classmate):
    """One child has finished, one has not, and one never started."""
    make_student(school_class, "Cy")
    assignment = make_assignment(school_class, games_required=2)
    for child in (student, student, classmate):
        play_out(opening.start(assignment, child))
    opening.start(assignment, classmate)
    first, second = (seat.score for seat in student.user.seats.all())
    ada = f"{(first + second) / 2:.0f}"
    ben = f"{classmate.user.seats.get(score__isnull=False).score:.0f}"

    rows = table_rows(get(teacher, "reports:gradebook", school_class))[1:4]
    assert [row[-1].split()[0] for row in rows] == [ada, ben, "Not"]
    assert rows[1][-1].endswith("1 of 2 played")
    rows = table_rows(get(teacher, "admin:reports_assignmentscores_change", assignment))[1:]
    assert [(row[1], row[3]) for row in rows] == [
        (ada, "Done"),
        (ben, "1 of 2 played"),
        ("", "Not started"),
    ]
    (row,) = table_rows(get(teacher, "admin:reports_assignmentscores_changelist"))[1:]
    assert row[-2:] == ["1 of 3", ada]
    games = table_rows(get(teacher, "admin:reports_gamescore_changelist"))[1:]
    assert sorted((row[1][:3], row[5]) for row in games) == sorted(
        [("Ada", f"{first:.0f}"), ("Ada", f"{second:.0f}"), ("Ben", ben), ("Ben", "")]
    )
    export = get(teacher, "reports:export", school_class, format="gradebook-csv")
    assert [row[2:] for row in csv_rows(export.content)[1:]] == [
        [ada, "Done"],
        ["", "1 of 2 played"],
        ["", "Not started"],
    ]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("", "Ada Émile zoe"),
        ("-given", "zoe Émile Ada"),
        ("family", "zoe Ada Émile"),
        ("average", "zoe Émile Ada"),
        ("-average", "Émile zoe Ada"),
        ("-{pk}", "Émile zoe Ada"),
        ("nonsense", "Ada Émile zoe"),
    ],
)
def test_sorting_keeps_blanks_last(teacher, school_class, student, assignment, order, expected):
    record_game(assignment, make_student(school_class, "zoe", "Abe"), 0)
    record_game(assignment, make_student(school_class, "Émile", "Young"), 90)
    page = get(teacher, "reports:gradebook", school_class, sort=order.format(pk=assignment.pk))
    assert [row[0].split()[0] for row in table_rows(page)[1:-1]] == expected.split()


def test_a_long_year_is_split_into_pages_that_share_one_average(teacher, school_class, student):
    assignments = [make_assignment(school_class, title=f"Week {n}") for n in range(1, 15)]
    record_game(assignments[0], student, 60)
    record_game(assignments[-1], student, 80)
    latest = table_rows(get(teacher, "reports:gradebook", school_class))
    earlier = table_rows(get(teacher, "reports:gradebook", school_class, page=2))
    assert earlier[0][2:] + latest[0][2:] == [assignment.title for assignment in assignments]
    assert latest[1][1] == earlier[1][1] == "70"


def test_a_score_leads_to_its_games_and_one_can_be_set_aside(teacher, student, assignment):
    best, _other = record_game(assignment, student, 90), record_game(assignment, student, 60)
    url = reverse("reports:work", args=[assignment.pk, student.pk])
    assert f'href="{url}"' in get(teacher, "reports:gradebook", student.school_class).text

    client = client_for(teacher)
    page = client.get(url)
    assert [row[1] for row in table_rows(page)[1:]] == ["60", "Counts 90"]
    assert reverse("tables:replay", args=[best.table_id]) in page.text
    assert reverse("assignments:adjust", args=[assignment.pk, student.pk]) in page.text

    set_aside = reverse("assignments:set-aside", args=[best.pk])
    page = client.post(set_aside, {"set_aside": 1, "next": url}, follow=True)
    assert [row[1] for row in table_rows(page)[1:]] == ["Counts 60", "Set aside 90"]
    assert "Score 60 Done" in words(page)


def test_another_class_s_assignment_is_not_found(teacher, student, outsider):
    theirs = make_assignment(outsider.school_class)
    assert get(teacher, "reports:work", theirs, student).status_code == 404


def test_a_number_talk_is_listed_but_not_scored(teacher, student, assignment):
    seat = record_game(assignment, student, 77, set_aside=True)
    Seat.objects.update(assignment=None)
    ClassGame.objects.update(purpose=ClassGame.Purpose.TALK, assignment=None)
    page = get(teacher, "reports:student", student)
    assert table_rows(page)[-1][2:4] == ["Number talk", "Not scored"]
    assert reverse("assignments:set-aside", args=[seat.pk]) not in page.text
    assert "Not scored" in table_rows(get(teacher, "admin:reports_gamescore_changelist"))[1]


def test_a_trial_counts_nowhere(teacher, school_class, student, assignment):
    client_for(teacher).post(reverse("assignments:try", args=[assignment.pk]))
    play_out(ClassGame.objects.get().table)
    assert table_rows(get(teacher, "admin:reports_gamescore_changelist")) == []
    assert "No answers yet" in get(teacher, "reports:student", student).text
    answers = get(teacher, "reports:export", school_class, format="answers-csv")
    assert len(csv_rows(answers.content)) == 1
