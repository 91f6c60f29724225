"""A change to a table, worked out in memory for `play` to save."""

from collections import defaultdict
from functools import cached_property, partial
from random import Random
from typing import Annotated

from django.db.models import F
from django.utils import timezone
from msgspec import Meta, Struct
from msgspec.structs import replace

from games.engine.cards import shuffled
from games.engine.events import Answered, Event, Hinted, TurnEnded, Undone
from games.engine.game import GameWithQuestions, Strength
from games.engine.marks import Scoring
from games.engine.moves import Move as EngineMove
from games.engine.registry import RIVAL_GAMES
from games.engine.rival import MATCHED, Record
from games.engine.skills import Practice
from games.engine.storage import to_data

from . import dealing, prepared, scores
from .host import host
from .looks import ROBOTS
from .models import Answer, GameSession, Move, Seat, Turn
from .models.records import as_text
from .rival import record_at

Status = GameSession.Status

_PERSONAL_FIELDS = (
    "own_turns",
    "answers_asked",
    "answers_right",
    "mark_total",
    "unmarked_turns",
    "hints",
    "misses_in_a_row",
    "score",
    "set_aside",
    "focus",
    "lesson",
)
_Milliseconds = Annotated[int, Meta(ge=0, le=24 * 60 * 60 * 1000)]


class Timing(Struct, frozen=True):
    """Measured on the device, so that a slow network makes no child look slow."""

    thought: _Milliseconds | None = None  # from seeing a problem to the first key of its answer
    spent: _Milliseconds | None = None  # since the answer before, or since the page appeared


_UNTIMED = Timing()


class Draft:
    def __init__(self, table: GameSession) -> None:
        self.table = table
        self.engine = table.engine
        self.edited = self.redealt = self._renumbered = False
        self._before = table.position
        self._seating_before = self._public_seating()
        self._seat_fields: dict[int, set[str]] = defaultdict(set)
        # The rows that are waiting to be saved.
        self.moves: list[Move] = []
        self.turns: list[Turn] = []
        self.answers: list[Answer] = []
        self._undone: list[int] = []

    def edit(self, seat: Seat, **values: object) -> None:
        """Change a seat. Only the edited fields are saved.

        Presence and `set_aside` are written without raising the table's revision, so saving the
        whole row could undo them.
        """
        self.edited = True
        for field, value in values.items():
            setattr(seat, field, value)
        self._seat_fields[seat.number].update(values)

    def apply(self, seat: Seat, move: EngineMove, timing: Timing = _UNTIMED) -> None:
        move = self.engine.resolve(self.table.position, seat.number, move)
        self.table.position, events = self.engine.apply(self.table.position, seat.number, move)
        self.edit(
            seat,
            move_count=seat.move_count + 1,
            turn_count=seat.turn_count + sum(isinstance(event, TurnEnded) for event in events),
        )
        self.moves.append(
            Move(seat=seat, number=seat.move_count, data=to_data(move), made_by=_maker(seat))
        )
        if events and seat.stand_in_worked_last != seat.stand_in:
            self.edit(seat, stand_in_worked_last=seat.stand_in)
        if seat.player_id and not seat.stand_in:
            self.edit(seat, active_at=timezone.now(), left_at=None)
            earlier = len(self.answers)
            for event in events:
                self._record(seat, event)
            for first in self.answers[earlier : earlier + 1]:
                first.thought_ms, first.spent_ms = timing.thought, timing.spent

    def deal_again(self) -> None:
        """Before the first move. People go first, as a seed deals each seat its own cards."""
        self._renumbered = True
        self.table.seating.sort(key=lambda seat: seat.kind == Seat.Kind.COMPUTER)
        edited = set().union(*self._seat_fields.values())
        for number, seat in enumerate(self.table.seating):
            seat.number = number
            self._seat_fields[number] = {"number", *edited}
        self._deal()

    def set_practice(self, seat: Seat, practice: Practice | None) -> None:
        """Before the first move, deal this seat for a skill of its own, or else for the table's."""
        wanted = dealing.practice_at(self.table, practice)
        if wanted != seat.practice:
            seat.practice = wanted
            self.edit(seat, skill=seat.skill, step=seat.step, focus=seat.focus)
            self._deal()

    def _deal(self) -> None:
        self.redealt = True
        dealing.deal(self.table)

    def settle(self) -> None:
        """Start the game if it is full, let computers reply, and score it if it is over."""
        table = self.table
        if table.status == Status.WAITING and all(
            seat.kind != Seat.Kind.OPEN for seat in table.seating
        ):
            table.status = Status.PLAYING
            self._cast()
        if table.status == Status.PLAYING:
            self._let_computers_move()
            if results := self.engine.result(table.position):
                for seat, result in zip(table.seating, results, strict=True):
                    side = result.side or ""
                    self.edit(seat, outcome=result.outcome, points=result.points, side=side)
                self.end(Status.FINISHED)
        waiting = self.engine.waiting_on(table.position) if table.status == Status.PLAYING else ()
        for seat in table.seating:
            if seat.awaited != (seat.number in waiting):
                self.edit(seat, awaited=not seat.awaited, active_at=timezone.now())
        if table.position is not self._before:
            table.state = self.engine.dump(table.position)

    def _cast(self) -> None:
        """Give each computer that has no character a robot: that of its strength, if it can."""
        free = list(shuffled(ROBOTS, self.table.seed, "robots"))
        for seat in self.table.seating:
            if seat.kind == Seat.Kind.COMPUTER and not seat.character and free:
                fitting = f"robot-{seat.strength}"
                is_fixed = seat.strength != MATCHED and fitting in free
                self.edit(seat, character=free.pop(free.index(fitting) if is_fixed else 0))

    def end(self, status: Status) -> None:
        self.edited = True
        self.table.status, self.table.finished_at = status, timezone.now()
        score = partial(
            scores.game_score, scoring=Scoring(self.table.scoring), in_skill=bool(self.table.dealt)
        )
        for seat in self.table.seating:
            if seat.player_id and scores.counts(self._whole_turns(seat), self.table.turns_each):
                self.edit(seat, score=score(seat.accuracy, seat.best_play))

    def _whole_turns(self, seat: Seat) -> int:
        """A turn is not the child's own if a stand-in answered its questions."""
        if self.table.scoring == Scoring.FIRST or not isinstance(self.engine, GameWithQuestions):
            return seat.own_turns
        questions = self.engine.questions_per_turn(self.table.position)
        return min(seat.own_turns, seat.answers_asked // questions) if questions else seat.own_turns

    def anonymize(self, player_id: int) -> None:
        seat = next(seat for seat in self.table.seating if seat.player_id == player_id)
        blank = Seat()
        self.edit(seat, player=None, assignment=None)
        self.edit(seat, **{field: getattr(blank, field) for field in _PERSONAL_FIELDS})
        if self.table.status == Status.WAITING:
            self.edit(seat, kind=Seat.Kind.OPEN)
            self.set_practice(seat, None)
        elif self.table.status == Status.PLAYING:
            self.edit(seat, stand_in=True)

    def changed_topics(self) -> list[str]:
        """Only the seats with something new to see are woken: most moves are private work."""
        everyone = self._public_seating() != self._seating_before
        return [
            seat.topic
            for seat in self.table.seating
            if seat.kind in (Seat.Kind.PERSON, Seat.Kind.GUEST)
            and (everyone or seat.number in self._seat_fields or self._sees_a_change(seat))
        ]

    def save_seats(self) -> None:
        if self._renumbered:  # Out of the way first, since no two seats may share a number.
            self.table.seats.update(number=F("number") + len(self.table.seating))
        for number, fields in self._seat_fields.items():
            prepared.update(self.table.seating[number], fields)

    def save_records(self) -> None:
        prepared.insert(self.moves)
        prepared.insert(self.turns)
        prepared.insert(self.answers)
        if self._undone:
            Answer.objects.filter(pk__in=self._undone).update(undone=True)
        if self.answers:  # Only the mover's, since the computer's are not kept.
            host().note_answers(self.answers[0].seat, self.answers)

    def _public_seating(self) -> object:
        """What every page shows of the table, beside the game itself."""
        return self.table.status, [
            (seat.kind, seat.player_id, seat.stand_in, seat.awaited) for seat in self.table.seating
        ]

    def _sees_a_change(self, seat: Seat) -> bool:
        view = self.engine.view
        return bool(view(self._before, seat.number) != view(self.table.position, seat.number))

    def _let_computers_move(self) -> None:
        table = self.table
        # With nobody at the table, stand-ins would play the whole game out in one go.
        if all(seat.played_by_computer for seat in table.seating):
            return
        while numbers := [
            number
            for number in self.engine.waiting_on(table.position)
            if table.seating[number].played_by_computer
        ]:
            seat = table.seating[min(numbers)]
            self.apply(seat, self._computer_move(seat))

    def _computer_move(self, seat: Seat) -> EngineMove:
        view = self.engine.view(self.table.position, seat.number)
        if seat.strength == MATCHED and self.table.game in RIVAL_GAMES:
            rng = Random(f"{self.table.seed}:{seat.number}:turn {seat.turn_count}")
            record = self._rivals_record
            if seat.cast_as:
                record = replace(record, style=seat.cast_as.style)
            return RIVAL_GAMES[self.table.game].matched_move(view, record, rng)
        rng = Random(f"{self.table.seed}:{seat.number}:{seat.move_count}")
        strength = Strength.MEDIUM if seat.strength == MATCHED else Strength(seat.strength)
        return self.engine.computer_move(view, strength, rng)

    @cached_property
    def _rivals_record(self) -> Record:
        return record_at(self.table, self.turns)

    def _record(self, seat: Seat, event: Event) -> None:
        match event:
            case Answered():
                self._record_answer(seat, event)
            case Undone():
                self._record_undo(seat, event)
            case Hinted():
                self.edit(seat, hints=seat.hints + 1)
            case TurnEnded():
                self._record_turn(seat, event)

    def _record_answer(self, seat: Seat, event: Answered) -> None:
        counts = self._counts(event.attempt, given_away=event.given_away)
        right_first_time = event.attempt == 1 and event.correct
        self.edit(
            seat,
            answers_asked=seat.answers_asked + counts,
            answers_right=seat.answers_right + (counts and event.correct),
            misses_in_a_row=0 if right_first_time else seat.misses_in_a_row + (not event.correct),
        )
        self.answers.append(Answer.of(seat, event))

    def _counts(self, attempt: int, *, given_away: bool) -> bool:
        """Whether a try goes into the seat's accuracy."""
        return attempt == 1 and not (given_away and self.table.scoring >= Scoring.FIRST_TRY)

    def _record_undo(self, seat: Seat, event: Undone) -> None:
        # There is no row if a stand-in gave the answer.
        for answer in seat.answers.filter(number=event.number):
            self._undone.append(answer.pk)
            if self._counts(answer.attempt, given_away=answer.given_away):
                self.edit(
                    seat, answers_asked=seat.answers_asked - 1, answers_right=seat.answers_right - 1
                )

    def _record_turn(self, seat: Seat, event: TurnEnded) -> None:
        deal = event.deal
        mark = None if event.mark is None else float(event.mark)
        self.edit(seat, own_turns=seat.own_turns + 1)
        if mark is None:
            self.edit(seat, unmarked_turns=seat.unmarked_turns + 1)
        else:
            self.edit(seat, mark_total=(seat.mark_total or 0) + mark)
        if not event.cards:  # In a quick game, the answer says all that there is to say.
            return
        self.turns.append(
            Turn(
                seat=seat,
                player_id=seat.player_id,
                number=event.number,
                cards=to_data(event.cards),
                played=to_data(event.played),
                target=event.target,
                steps=to_data(event.steps),
                achieved=as_text(event.achieved),
                best=as_text(event.best),
                hint_stage=event.hint_stage,
                mark=mark,
                skill=deal.skill if deal else "",
                step=deal.step if deal else None,
                fact=str(deal.fact) if deal and deal.fact else "",
            )
        )


def _maker(seat: Seat) -> Move.Maker:
    if seat.kind == Seat.Kind.COMPUTER:
        return Move.Maker.COMPUTER
    return Move.Maker.STAND_IN if seat.stand_in else Move.Maker.PERSON
