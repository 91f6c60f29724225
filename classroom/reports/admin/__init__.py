"""Django's admin, where teachers look up scores and the administrator manages teachers."""

from classroom.people.models import Teacher

from ..models import AssignmentScores, DailyPractice, GameScore
from .assignments import AssignmentScoresAdmin
from .entrance import CardinalAdminSite
from .game_scores import GameScoreAdmin
from .practice import DailyPracticeAdmin
from .teachers import TeacherAdmin

site = CardinalAdminSite()
site.register(GameScore, GameScoreAdmin)
site.register(AssignmentScores, AssignmentScoresAdmin)
site.register(DailyPractice, DailyPracticeAdmin)
site.register(Teacher, TeacherAdmin)
