from django.utils.translation import gettext_lazy as _

from classroom.assignments.models import ClassGame
from classroom.assignments.opening import Plan
from classroom.assignments.purposes import Purpose, register
from classroom.people.models import Student, User
from games.tables.models import GameSession

from .models import Lab, Notebook, Run, Stage


@register
class _LabGame(Purpose):
    key, label = ClassGame.Purpose.LAB.value, ClassGame.Purpose.LAB.label
    leave_to, leave_label = "lab:home", _("Back to the Lab")
    home_tile, lesson_card = "lab/_tile.html", "lab/_lesson_card.html"
    student_data = {"lab_notebooks": (Notebook, "student", ()), "lab_runs": (Run, "student", ())}

    def offers_another(self, student: Student, table: GameSession) -> bool:
        # A Lab that was cleared and opened again is another lesson.
        still_playing = Lab.objects.filter(
            pk=student.school_class_id,
            is_open=True,
            stage=Stage.PLAY,
            started_at__lte=table.created_at,
        )
        return super().offers_another(student, table) and still_playing.exists()

    def game_to_resume(self, player: User, plan: Plan) -> GameSession | None:
        """A child must finish each game, or those who are losing would drop out of the totals."""
        lab = Lab.objects.filter(pk=plan.school_class.pk).first()
        if lab is None:
            return super().game_to_resume(player, plan)
        return lab.unfinished_table_of(player.student)
