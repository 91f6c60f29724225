"""Days of practice for a simulated child: played in memory, and then saved in one go.

The choosing, the dealer, the rules and the record are the real ones.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from django.db import transaction

from classroom.assignments.models import ClassGame
from classroom.learning import storing
from classroom.learning.answers import count_toward, evidence_in
from classroom.learning.choosing import Focus
from classroom.learning.evidence import Began
from classroom.learning.models import PURPOSE, Day
from classroom.learning.record import Record
from classroom.people.models import Student
from classroom.practice import games
from classroom.practice.models import PracticePlan
from games.engine import moves
from games.engine.game import Strength
from games.tables import play
from games.tables.draft import Draft, Timing
from games.tables.models import Answer, GameSession, Move, Seat

from .pupil import Pupil

# Seconds.
_LESSON, _BETWEEN_GAMES = 75, 6
_TRIES_UNTIL_TOLD = 3


@dataclass
class Simulation:
    """A simulated child, and what the site would believe of them."""

    pupil: Pupil
    player_id: int
    record: Record = field(default_factory=Record)
    # A guest never moves, which saves time where the games are not kept.
    opponent: str = Seat.Kind.COMPUTER

    def day(self, day: Day, focus: Focus) -> Iterator[Draft]:
        """From the button to the end."""
        self.record.take_in(Began(day.date, day.grade))
        day.last_at, game = day.began_at, games.QUICK_GAMES[0]
        while not day.is_over:
            draft = self._deal(game, focus, day.last_at)
            self._play(draft, day)
            yield draft
            game = self.choose(games.offered(self.record, day, game))

    def choose(self, offered: list[str]) -> str:
        return self.pupil.rng.choice(games.QUICK_GAMES)

    def moves(self, table: GameSession) -> Iterator[play.TimedMove]:
        """Those of one card."""
        view = table.engine.view(table.position, 0)
        card = self.pupil.rng.choice(view.held)
        problem, lesson = (
            view.hand[card],
            _LESSON * bool(table.seating[0].lesson and not view.plays),
        )
        for tries in range(_TRIES_UNTIL_TOLD + 1):
            reply = self.pupil.reply(problem, helped=tries > 0)
            text = problem.answer if tries == _TRIES_UNTIL_TOLD else reply.text
            spent = reply.thought + reply.typing + lesson * (not tries)
            move = moves.PlayProblem(card, text) if text else moves.SkipProblem(card)
            yield move, Timing(round(1000 * reply.thought), round(1000 * spent))
            if table.seating[0].turn_count > len(view.plays):
                return

    def _deal(self, game: str, focus: Focus, now: datetime) -> Draft:
        own = Seat(kind=Seat.Kind.PERSON, player_id=self.player_id)
        options = games.deal_for(own, game, self.record, focus, self.pupil.rng)
        seats = [own, Seat(kind=self.opponent, strength=Strength.MEDIUM)]
        draft = play.set_up(game, options, seats, seed=str(self.pupil.rng.random()))
        draft.table.created_at = now
        for move in draft.moves:
            move.made_at = now
        return draft

    def _play(self, draft: Draft, day: Day) -> None:
        table, seat = draft.table, draft.table.seating[0]
        now = day.last_at + timedelta(seconds=_BETWEEN_GAMES)
        while 0 in table.engine.waiting_on(table.position):
            for move, timing in self.moves(table):
                earlier = len(draft.answers)
                draft.apply(seat, move, timing)
                draft.moves[-1].made_at = now = now + timedelta(milliseconds=timing.spent or 0)
                for answer in draft.answers[earlier:]:
                    answer.answered_at = now
                    for evidence in evidence_in(answer, seat, day.date):
                        self.record.take_in(evidence)
                    count_toward(day, answer, seat, self.record)
        draft.settle()
        table.finished_at = seat.active_at = seat.left_at = now
        storing.sum_up(day, self.record, now)


@transaction.atomic
def practice_on(
    student: Student, pupil: Pupil, dates: Iterable[date], at: time = time(9, 15)
) -> Record:
    """The child does the class's plan on each of these dates, which follow all that they have done.

    Returns what was believed of them in memory, which is what the saved rows give too.
    """
    school_class = student.school_class
    plan = PracticePlan.objects.get(pk=school_class.pk)
    simulation = Simulation(pupil, student.pk, storing.record_of(student))
    days: list[Day] = []
    drafts: list[Draft] = []
    for day in dates:
        began_at = datetime.combine(day, at, school_class.zone)
        days.append(Day(student=student, date=day, began_at=began_at, **plan.terms_for(student)))
        drafts += simulation.day(days[-1], plan.focus_on(day))
        pupil.go_to_class()
        pupil.sleep()
    Day.objects.bulk_create(days)
    tables = GameSession.objects.bulk_create(draft.table for draft in drafts)
    Seat.objects.bulk_create(seat for table in tables for seat in table.seating)
    ClassGame.objects.bulk_create(
        ClassGame(table=table, school_class=school_class, purpose=PURPOSE) for table in tables
    )
    Move.objects.bulk_create(move for draft in drafts for move in draft.moves)
    Answer.objects.bulk_create(answer for draft in drafts for answer in draft.answers)
    storing.rebuild(student)
    return simulation.record
