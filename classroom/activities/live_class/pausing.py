from django.db import transaction

from classroom.assignments.models.class_game import PURPOSES
from classroom.people.models import Class
from games.tables import presence
from games.tables.models import Seat


@transaction.atomic
def set_paused(school_class: Class, *, paused: bool) -> None:
    school_class.before_change()
    school_class.paused = paused
    if Class.objects.filter(pk=school_class.pk, paused=not paused).update(paused=paused):
        for purpose in PURPOSES.values():
            purpose.note_pause(school_class, paused=paused)
        if not paused:
            here = school_class.students.signed_in().values("pk")
            presence.restart_clocks(Seat.objects.unfinished().filter(player__in=here))
        school_class.touch()
