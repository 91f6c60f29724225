from classroom.hosting.sample.pupil import Pupil
from games.engine.arithmetic import Operation
from games.engine.moves import Finish, Pass, TakeStep


class Tapper(Pupil):
    """Adds any two cards with any answer, enters the right one once told, and soon passes."""

    def __init__(self, rng):
        super().__init__(0, rng)

    def reply(self, ask):
        return self.rng.randrange(20), self.rng.uniform(1, 5)

    def _work_out(self, best):
        for _step in range(2):
            left, right = self.rng.sample(self._view.workspace.pieces, 2)
            operation = Operation.ADD
            for _try in range(4):
                feedback = self._view.workspace.feedback
                told = feedback.expected if feedback and not feedback.correct else None
                answer = self.rng.randrange(20) if told is None else told
                yield TakeStep(left.id, operation, right.id, str(answer))
                if self._view.workspace.feedback.correct:
                    break
        yield Finish() if self._view.winning_piece else Pass()
