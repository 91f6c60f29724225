from datetime import timedelta

from classroom.hosting.sample.pupil import Pupil, Reply
from classroom.learning.models import Day


class Tapper(Pupil):
    def reply(self, problem, *, helped=False):
        return Reply(str(self.rng.randrange(20)), self.rng.uniform(0.3, 1.5), 0.5)


def record_days(student, count):
    """Finished days of practice, all alike, that end today."""
    today = student.school_class.today
    Day.objects.bulk_create(
        Day(student=student, date=today - timedelta(ago), grade=1, minutes=1, is_done=True, right=3)
        for ago in range(count)
    )
