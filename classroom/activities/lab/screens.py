"""What the whole room may see of each stage, as template context. It names no child."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from . import class_games, habits, runs
from .dot_plot import dot_plot
from .models import Kind, Lab, Run, Split, Stage

Context = dict[str, Any]


def projected(lab: Lab) -> Context:
    """The stage that the teacher is showing, and the choices that they have about it."""
    context: Context = {"splits": Split.choices, "kinds": Kind.choices}
    match lab.showing:
        case Stage.PLAY:
            # Only how many have guessed. Which way would sway those who have yet to.
            guessed = _predictions(lab).total()
            return context | {"guessed": guessed, "finished": lab.finished_tables.count()}
        case Stage.TOTALS:
            return context | totals(lab)
        case Stage.CARDS:
            return context | {"sides": habits.pooled(habits.habits(lab))}
    teachers_runs = list(lab.runs.filter(student=None))
    return context | compared(lab, teachers_runs, against_class=lab.against_class)


def totals(lab: Lab) -> Context:
    return {
        "plot": dot_plot(class_games.chosen_distributions(lab), same_dots=True),
        "predictions": _predictions(lab),
    }


def compared(lab: Lab, newest_first: Sequence[Run], *, against_class: bool) -> Context:
    if not newest_first:
        return {}
    distributions = runs.comparison(lab, newest_first, against_class=against_class)
    return {
        "run": newest_first[0],
        "result": distributions[0],
        "plot": dot_plot(distributions, same_dots=False),
    }


def _predictions(lab: Lab) -> Counter[str]:
    made = lab.notebooks.filter(student__school_class=lab.pk).exclude(prediction="")
    return Counter(made.values_list("prediction", flat=True))
