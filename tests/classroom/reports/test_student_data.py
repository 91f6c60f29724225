from django.apps import apps
from django.contrib.admin.models import LogEntry

from classroom.assignments import opening
from classroom.assignments.models import Adjustment
from classroom.people.models import Student, Teacher, User
from classroom.reports.student_data import SECTIONS
from games.tables.models import Seat
from tests.classroom.assignments.making import seat_together
from tests.classroom.reports.making import assign_preset, get
from tests.playing import play_out

ONLY_OF_TEACHERS = {Teacher, LogEntry}


def test_every_model_that_points_at_a_child_is_covered():
    pointing = {
        model._meta.concrete_model
        for model in apps.get_models()
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.related_model in (User, Student, Seat)
    }
    covered = {model for model, _lookup, _fields in SECTIONS.values()}
    assert pointing - covered == ONLY_OF_TEACHERS, "Add it to student_data.SECTIONS."


def test_the_file_has_the_child_s_records_and_no_secret(teacher, student, classmate, assignment):
    table = play_out(seat_together(assignment, student, classmate))
    Adjustment.objects.create(assignment=assignment, student=student, comment="Was away")
    student.school_class.groups.create(name="Owls").students.add(student, classmate)

    response = get(teacher, "reports:student-data", student)
    data, seat = response.json(), table.seating[0]
    assert data["student"][0]["given_name"] == "Ada"
    assert data["adjustments"][0]["comment"] == "Was away"
    assert [group["name"] for group in data["groups"]] == ["Owls"]
    assert [row["id"] for row in data["seats"]] == [seat.pk]
    for section in ("moves", "turns", "answers"):
        assert len(data[section]) == getattr(seat, section).count() > 0
    secrets = (student.pictures, student.passphrase, student.badge, student.school_class.code)
    for hidden in (*secrets, table.seed, '"Ben'):
        assert hidden not in response.text
    assert "Ada" not in response["Content-Disposition"]


def test_a_fraction_is_given_as_text(teacher, student):
    student.questions.create(skill="like-fractions", text="1/4 + 2/4", expected="3/4")
    data = get(teacher, "reports:student-data", student).json()
    assert data["practice_questions"][0]["expected"] == "3/4"


def test_a_shared_table_tells_nothing_of_a_classmate_s_work(teacher, student, classmate):
    theirs, own = (
        assign_preset(student.school_class, key) for key in ("quad-within-10", "quad-decimals")
    )
    opening.open_together({classmate.user: theirs, student.user: own}, 2)
    response = get(teacher, "reports:student-data", student)
    data = response.json()
    assert [row["id"] for row in data["assignments_played"]] == [own.pk]
    assert (data["seats"][0]["assignment_id"], data["seats"][0]["skill"]) == (
        own.pk,
        "decimals",
    )
    assert "within-10" not in response.text
