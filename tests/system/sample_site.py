"""What a saved site holds: a game in every phase, assignments, a Lab and a number talk."""

from django.db import transaction

from classroom.activities.lab import runs, seating
from classroom.activities.lab.models import Lab, Run, Stage
from classroom.activities.talks.deals import Deal
from classroom.activities.talks.running import start_talk
from classroom.assignments import opening
from classroom.assignments.models import Assignment
from classroom.assignments.presets import PRESETS
from games.engine.arithmetic import Arithmetic
from games.engine.thirty_eight.state import Mode
from tests.browser.scenes import SCENES
from tests.cast import client_for, make_class, make_student, make_teacher
from tests.playing import play_out, play_until


@transaction.atomic
def fill():
    teacher = make_teacher("Sample Teacher", is_administrator=True)
    school_class = make_class(teacher, time_zone="America/Chicago")
    ada, ben = make_student(school_class, "Ada"), make_student(school_class, "Ben")
    for build in SCENES.values():
        build(ada, ben)
    _assignments(school_class, ada, ben)
    _lab(school_class, ada, ben)
    _talk(make_class(teacher, "Room 2"))


def _assignments(school_class, ada, ben):
    for key in ("thirty-eight-cooperative", "quad-four-operations", "beat-the-dealer-fractions"):
        assignment = Assignment.from_preset(school_class, PRESETS[key])
        assignment.save()
        play_out(opening.start(assignment, ada))
        play_until(opening.start(assignment, ben), lambda table: table.seating[0].turn_count == 2)
    assignment.adjustments.create(student=ben, score=90, comment="A sample comment.")
    school_class.groups.create(name="Sample group").students.add(ada)


def _lab(school_class, ada, ben):
    lab = Lab.objects.create(school_class=school_class)
    lab.notebooks.create(student=ada, prediction="over", ranking=list(range(1, 11)))
    play_out(seating.sit_down(lab, ada, Mode.COOPERATIVE, with_computer=True))
    seating.sit_down(lab, ben, Mode.COMPETITIVE, with_computer=True)
    lab.open_at(Stage.STRATEGIES)
    runs.carry_out(Run(lab=lab, student=ada, first="high", second="low", prediction="over"), 100)


def _talk(school_class):
    for name in ("Cai", "Dev"):
        client_for(make_student(school_class, name))
    talk = start_talk(school_class, Deal("quad", Arithmetic.ADD_SUBTRACT, (3, 6, 2, 7), 8))
    play_out(talk.games.first().table)
