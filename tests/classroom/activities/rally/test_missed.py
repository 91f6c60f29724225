from random import Random

import pytest

from classroom.activities.rally.missed import Missed
from games.engine.skills import SKILLS, STEPS, draw
from games.tables.models import Answer


@pytest.mark.parametrize("skill", SKILLS)
def test_every_skill_has_a_talk(skill):
    problem = draw(skill, STEPS[1], Random(1))
    miss = Answer(question=problem.text)
    if fact := problem.fact:
        miss.left, miss.operation, miss.right = map(
            str, (fact.forwards.low, fact.forwards.operation, fact.forwards.high)
        )
    deal = Missed(skill, [miss], 1).deal()
    assert deal.best().value == deal.target
    assert abs(SKILLS[deal.skill].grade - SKILLS[skill].grade) <= 1
