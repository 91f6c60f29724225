"""A deleted child leaves nothing behind in any app."""

from django.apps import apps
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from classroom.activities.lab.models import Notebook, Run
from classroom.activities.talks.running import start_talk
from classroom.activities.talks.ways import Findings
from classroom.people.models import Student, User
from games.tables.models import Answer, GameSession, Turn
from tests.classroom.activities.lab.labs import A_RUN
from tests.classroom.activities.talks.talking import answer
from tests.classroom.people.visiting import everything_stored, signed_in
from tests.world import World


def rows_that_point_at(pk):
    return [
        (model, field.name)
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.fields
        if field.related_model in (User, Student)
        and model._base_manager.filter(**{field.name: pk}).exists()
    ]


def test_a_child_who_took_part_in_everything_is_gone(db):
    world = World()
    child, pk = world.student, world.student.pk
    world.unplayed.students.add(child)
    talk = start_talk(world.school_class, Findings(world.talk).deal)
    answer(child, "6 + 2")
    Student.objects.update(called_to=None)
    world.clients["student"].post("/lab/strategies/run/", A_RUN)
    signed_in(child)
    assert {Notebook, Run} <= {model for model, _field in rows_that_point_at(pk)}
    assert Findings(talk).ways()

    world.clients["owner"].post(f"/teach/students/{pk}/delete/")

    assert rows_that_point_at(pk) == []
    assert str(pk) not in [each.get_decoded().get(SESSION_KEY) for each in Session.objects.all()]
    stored = everything_stored()
    for trace in ("Adalind", "Quillfeather", "Identified", "Commented", child.badge):
        assert trace not in stored
    assert not Findings(talk).ways()
    assert not Answer.objects.filter(seat__player=None).exists()
    assert not Turn.objects.filter(seat__player=None).exists()
    assert all(any(seat.player for seat in table.seating) for table in GameSession.objects.all())
