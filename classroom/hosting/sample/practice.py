"""Days of practice for a simulated child: played in memory, and then saved in one go.

The choosing, the dealer and the rules are the real ones. To save time, no computer sits opposite.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import cast

from django.db import transaction
from msgspec.structs import replace

from classroom.assignments.models import ClassGame
from classroom.learning.choosing import Ask, Focus, Game, next_up
from classroom.learning.evidence import Began, Played, Replied, Try
from classroom.learning.knowledge import MEASURED_GAME, Knowledge
from classroom.learning.models import PURPOSE, Day, Question
from classroom.learning.progress import progress
from classroom.people.models import Student
from classroom.practice.models import PracticePlan
from games.engine.arithmetic import Value
from games.engine.events import Answered, TurnEnded
from games.engine.game import SkillGame
from games.engine.moves import Move as EngineMove
from games.engine.registry import GAMES
from games.engine.skills import Dealt, deal_turns
from games.engine.storage import from_data, to_data
from games.tables import dealing
from games.tables.draft import Draft
from games.tables.models import Answer, GameSession, Move, Seat, Turn
from games.tables.options import complete_options

from .pupil import Pupil


@dataclass(frozen=True)
class Card:
    """A two-card question, as it was answered."""

    ask: Ask
    given: Value | None
    reply: Replied


@dataclass(frozen=True)
class Match:
    """A game, as it was played."""

    game: Game
    dealt: Dealt
    began_at: datetime
    moves: list[tuple[EngineMove, datetime]]
    turns: list[Played]


@dataclass
class Simulation:
    """A simulated child, and what the site would believe of them."""

    pupil: Pupil
    knowledge: Knowledge = field(default_factory=Knowledge)
    # Answers that came after their turn had ended, and are read with the next.
    _other_tries: list[Try] = field(default_factory=list)

    def day(self, began: Began, focus: Focus) -> Iterator[Card | Match]:
        """From the button to the end."""
        self.knowledge.take_in(began)
        while coming := next_up(self.knowledge, focus, self.pupil.rng):
            now = self.knowledge.last_at or began.at
            yield self._reply(coming, now) if isinstance(coming, Ask) else self._play(coming, now)
        self.pupil.sleep()

    def _reply(self, ask: Ask, now: datetime) -> Card:
        given, seconds = self.pupil.reply(ask)
        taken = timedelta(seconds=seconds)
        correct = given == ask.expected
        reply = Replied(now + taken, ask.skill, ask.fact, correct, taken.total_seconds())
        self.knowledge.take_in(reply)
        return Card(ask, given, reply)

    def _play(self, game: Game, now: datetime) -> Match:
        engine, seed = GAMES[game.game], str(self.pupil.rng.random())
        options, dealer = from_data(game.options, engine.options_type), cast(SkillGame, engine)
        if game.game == MEASURED_GAME:
            dealt = deal_turns([game.practice], game.turns, seed)
        else:
            dealt = dealer.deal([game.practice] * engine.seat_counts[0], options, seed)
        match = Match(game, replace(dealt, seats=dealt.seats[:1]), now, [], [])
        position = dealer.start_dealt(match.dealt, options, "")
        tries: list[Try] = []
        while engine.waiting_on(position):
            move, seconds = self.pupil.move(engine, engine.view(position, 0))
            now += timedelta(seconds=seconds)
            position, events = engine.apply(position, 0, move)
            match.moves.append((move, now))
            for event in events:
                if isinstance(event, Answered):
                    step = event.left, event.operation, event.right, event.expected
                    into = tries if event.turn > len(match.turns) else self._other_tries
                    into.append(Try(*step, event.correct, event.attempt))
                elif isinstance(event, TurnEnded):
                    played = _played(game, event, tuple(tries), now)
                    match.turns.append(replace(played, other_tries=tuple(self._other_tries)))
                    self.knowledge.take_in(match.turns[-1])
                    tries, self._other_tries = [], []
        return match


def _played(game: Game, turn: TurnEnded, tries: tuple[Try, ...], at: datetime) -> Played:
    return Played(
        at=at,
        game=game.game,
        number=turn.number,
        in_practice=True,
        skill=game.practice.skill,
        step=game.practice.step,
        target=turn.target,
        steps=turn.steps,
        cards=len(turn.cards),
        cards_used=len(turn.played),
        hint_stage=turn.hint_stage,
        tries=tries,
    )


@transaction.atomic
def practice_on(
    student: Student, pupil: Pupil, dates: Iterable[date], at: time = time(9, 15)
) -> Knowledge:
    """The child does the class's plan on each of these dates, which follow all that they have done.

    Returns what was believed of them in memory, which is what the saved rows give too.
    """
    plan = PracticePlan.objects.get(pk=student.school_class_id)
    simulation, days, questions, drafts = Simulation(pupil, progress(student).knowledge), [], [], []
    for day in dates:
        began_at = datetime.combine(day, at, student.school_class.zone)
        terms = {"grade": plan.grade, "minutes": plan.minutes}
        days.append(Day(student=student, date=day, began_at=began_at, **terms))
        days[-1].school_class = student.school_class
        for done in simulation.day(Began(began_at, day, **terms), plan.focus_on(day)):
            if isinstance(done, Card):
                questions.append(_question(student, done))
            else:
                drafts.append(_draft(student, done))
    Day.objects.bulk_create(days)
    Question.objects.bulk_create(questions)
    tables = GameSession.objects.bulk_create(draft.table for draft in drafts)
    Seat.objects.bulk_create(table.seating[0] for table in tables)
    ClassGame.objects.bulk_create(
        ClassGame(table=table, school_class=student.school_class, purpose=PURPOSE)
        for table in tables
    )
    Move.objects.bulk_create(move for draft in drafts for move in draft.moves)
    Turn.objects.bulk_create(turn for draft in drafts for turn in draft.turns)
    Answer.objects.bulk_create(answer for draft in drafts for answer in draft.answers)
    progress(student)
    return simulation.knowledge


def _question(student: Student, card: Card) -> Question:
    ask, at = card.ask, card.reply.at
    question = Question(student=student, skill=ask.skill, fact=ask.fact, text=ask.text)
    question.expected, question.given = ask.expected, card.given
    question.asked_at, question.answered_at = at - timedelta(seconds=card.reply.seconds), at
    return question


def _draft(student: Student, match: Match) -> Draft:
    """Make the game's moves again at an unsaved table, and date what they leave."""
    game, now = match.game, match.began_at
    table = GameSession(game=game.game, options=complete_options(game.game, game.options))
    table.dealt, table.turns_each = to_data(match.dealt), game.turns
    table.status, table.created_at = GameSession.Status.PLAYING, now
    seat = Seat(table=table, number=0, kind=Seat.Kind.PERSON, player=student.user, is_daily=True)
    seat.practice, table.seating = game.practice, [seat]
    table.position = dealing.opening_position(table, seats=1)
    draft = Draft(table)
    moves, turns, answers = draft.moves, draft.turns, draft.answers
    for move, now in match.moves:
        turns_before, answers_before = len(turns), len(answers)
        draft.apply(seat, move)
        moves[-1].made_at = now
        for turn in turns[turns_before:]:
            turn.ended_at = now
        for answer in answers[answers_before:]:
            answer.answered_at = now
    draft.settle()
    table.finished_at = seat.active_at = seat.left_at = now
    return draft
