"""A table in every phase of every game, for the tests that look at them all."""

from games.engine.answers import solve
from games.engine.arithmetic import Operation
from games.engine.moves import (
    AskHint,
    Deal,
    Finish,
    GiveAnswer,
    Pass,
    PlayProblem,
    TakeStep,
    TypeCalculation,
)
from games.tables import play
from games.tables.models import Seat
from tests.playing import computer, move, open_game, person, play_out, play_until, view_of

SCENES = {}


def scene(build):
    """`build(student, classmate)` returns a table with the student in seat 0."""
    SCENES[build.__name__] = build
    return build


def _alone(student, game, robots=1, **options):
    return open_game(game, [person(student), *(computer() for _ in range(robots))], **options)


def _reach(table, phase, turns=0):
    def there(table):
        seat = table.seating[0]
        return seat.turn_count >= turns and view_of(table, 0).phase == phase and seat.awaited

    return play_until(table, there)


def _miss(table, operation, times):
    left, right = view_of(table, 0).workspace.pieces[:2]
    for _ in range(times):
        move(table, 0, TakeStep(left.id, Operation(operation), right.id, "-99"))
    return table


def _add_first_two(table):
    left, right = view_of(table, 0).workspace.pieces[:2]
    move(table, 0, TakeStep(left.id, Operation.ADD, right.id, str(left.value + right.value)))
    return table


def _crowd(student, classmate, **options):
    """Both pass every turn until the last, which leaves 44 cards and the target."""
    table = open_game("quad", [person(student), person(classmate)], joker_value=1, **options)
    while True:
        table.reload()
        (number,) = table.engine.waiting_on(table.position)
        move(table, number, Deal())
        if number == 0 and view_of(table, 0).turn_number == table.turns_each:
            return table
        move(table, number, Pass())


def _every_hint(table):
    while view_of(table, 0).workspace.can_hint:
        move(table, 0, AskHint())
    return table


@scene
def quad_crowded(student, classmate):
    return _crowd(student, classmate)


@scene
def quad_crowded_with_every_hint_and_a_picture(student, classmate):
    table = _every_hint(_crowd(student, classmate, arithmetic="whole"))
    return _miss(_add_first_two(table), "*", 2)


@scene
def quad_crowded_expression(student, classmate):
    return _every_hint(_crowd(student, classmate, arithmetic="whole", one_expression=True))


@scene
def thirty_eight_cut(student, classmate):
    return _alone(student, "thirty-eight")


@scene
def thirty_eight_pick_side(student, classmate):
    return _alone(student, "thirty-eight", mode="cooperative")


@scene
def thirty_eight_play(student, classmate):
    return _reach(_alone(student, "thirty-eight"), "play", turns=6)


@scene
def thirty_eight_difference(student, classmate):
    return _reach(_alone(student, "thirty-eight"), "score", turns=4)


@scene
def thirty_eight_third_miss(student, classmate):
    table = _reach(_alone(student, "thirty-eight"), "score", turns=5)
    move(table, 0, GiveAnswer(str(solve(view_of(table, 0).question))))
    for _ in range(3):
        move(table, 0, GiveAnswer(str(solve(view_of(table, 0).question) + 1)))
    return table


@scene
def thirty_eight_waiting_for_partner(student, classmate):
    table = open_game("thirty-eight", [person(student), person(classmate)], mode="cooperative")
    return play_until(table, lambda table: table.seating[0].turn_count == 2)


@scene
def thirty_eight_over(student, classmate):
    return play_out(_alone(student, "thirty-eight", mode="cooperative"))


@scene
def quad_jokers(student, classmate):
    tables = (_alone(student, "quad", seed=f"seed {seed}") for seed in range(20))
    return next(table for table in tables if view_of(table, 0).phase == "set_jokers")


@scene
def quad_first_turn(student, classmate):
    return _reach(_alone(student, "quad"), "build")


@scene
def quad_hint(student, classmate):
    table = _add_first_two(_reach(_alone(student, "quad", arithmetic="fractions"), "build", 1))
    move(table, 0, AskHint())
    move(table, 0, AskHint())
    return table


@scene
def quad_number_line(student, classmate):
    return _miss(_reach(_alone(student, "quad", two_card_target=True), "build"), "-", 2)


@scene
def quad_array(student, classmate):
    return _miss(_reach(_alone(student, "quad", arithmetic="whole"), "build"), "*", 2)


@scene
def quad_expression(student, classmate):
    options = {"arithmetic": "fractions", "one_expression": True}
    table = _reach(_alone(student, "quad", **options), "build")
    first, second, third = (each.value for each in view_of(table, 0).workspace.pieces[:3])
    for _ in range(2):
        move(table, 0, TypeCalculation(f"{first} + {second} / {third} = 999"))
    return table


@scene
def quad_after_a_pass(student, classmate):
    table = _reach(_alone(student, "quad", robots=2, arithmetic="whole"), "build")
    move(table, 0, Pass())
    return table


@scene
def quad_watching(student, classmate):
    table = open_game("quad", [person(student), person(classmate)])
    return play_until(
        table,
        lambda table: (
            table.seating[0].turn_count
            and table.seating[1].awaited
            and view_of(table, 1).phase == "build"
        ),
    )


@scene
def quad_over(student, classmate):
    return play_out(_alone(student, "quad"))


@scene
def dealer_build(student, classmate):
    return _alone(student, "beat-the-dealer")


@scene
def dealer_keep_or_take(student, classmate):
    return _add_first_two(_alone(student, "beat-the-dealer", robots=5))


@scene
def dealer_distance(student, classmate):
    table = _add_first_two(_alone(student, "beat-the-dealer"))
    move(table, 0, Finish())
    return table


@scene
def dealer_reveal(student, classmate):
    return _reach(_add_and_stand(_alone(student, "beat-the-dealer", robots=3)), "reveal")


@scene
def dealer_over(student, classmate):
    return play_out(_add_and_stand(_alone(student, "beat-the-dealer", rounds=1)))


@scene
def dealer_odds(student, classmate):
    """A hand that could not reach the target, so that another card might have helped."""
    tables = (_alone(student, "beat-the-dealer", seed=f"seed {seed}") for seed in range(20))
    stood = (_reach(_add_and_stand(table), "reveal") for table in tables)
    return next(table for table in stood if view_of(table, 0).review.best_distance > 2)


def _add_and_stand(table):
    move(_add_first_two(table), 0, Finish())
    return table


@scene
def table_waiting_room(student, classmate):
    return open_game("quad", [person(student), person(classmate), Seat(kind=Seat.Kind.OPEN)])


@scene
def table_pass_the_device(student, classmate):
    return open_game("beat-the-dealer", [person(student), Seat(kind=Seat.Kind.GUEST)])


@scene
def table_stand_in(student, classmate):
    table = open_game("beat-the-dealer", [person(student), person(classmate)])
    play.hand_over(table, 0, only_if_idle=False)
    return table


@scene
def table_ended_early(student, classmate):
    table = _reach(_alone(student, "quad"), "build")
    play.end_table(table)
    return table


@scene
def quick_war(student, classmate):
    return _alone(student, "war", skill="brackets", step=3)


@scene
def quick_salute(student, classmate):
    return _alone(student, "salute", skill="times-6-9")


@scene
def quick_dots(student, classmate):
    return _alone(student, "war", skill="more")


@scene
def quick_miss(student, classmate):
    table = _alone(student, "war", skill="unlike-fractions")
    move(table, 0, PlayProblem(0, "99"))
    return table


@scene
def quick_lesson(student, classmate):
    seat = person(student)
    seat.lesson = "fraction-line"
    return open_game("war", [seat, computer()], skill="fraction-line")


@scene
def quick_waiting(student, classmate):
    table = open_game("war", [person(student), person(classmate)], rounds=3)
    return play_until(table, lambda table: not table.seating[0].awaited)


@scene
def quick_over(student, classmate):
    return play_out(_alone(student, "salute", skill="decimals", rounds=3))


@scene
def quad_race_after_a_miss(student, classmate):
    return _miss(_alone(student, "quad", skill="times-6-9"), "*", 1)
