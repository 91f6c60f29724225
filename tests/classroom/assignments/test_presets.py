import pytest

from classroom.assignments.presets import PRESETS, STANDARDS, matching_preset, presets_for
from games.engine.registry import GAMES
from games.engine.skills import BUILDING_SKILLS, SKILLS


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_preset_names_real_options_and_is_a_level_of_its_own(preset):
    assert set(preset.options) <= set(GAMES[preset.game].options_type.__struct_fields__)
    assert matching_preset(preset.game, preset.options) is preset
    assert preset.harder is None or preset.harder.easier is preset


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_preset_claims_only_standards_that_its_deals_call_for(preset):
    assert set(preset.standards) <= set(STANDARDS)
    if preset.skill:
        assert preset.standards == SKILLS[preset.skill].standards
        return
    assert set(preset.standards) <= {"1.OA.C.6", "2.OA.B.2", "2.NBT.B.5"}
    assert bool(preset.standards) != preset.options.get("site_scores", False)


def test_a_ladder_has_ends_and_leaves_out_the_game_without_arithmetic():
    assert PRESETS["quad-small-numbers"].easier is None
    assert PRESETS["quad-small-numbers"].harder.key == "quad-add-subtract"
    assert PRESETS["quad-fractions"].harder is None
    assert PRESETS["thirty-eight-competitive"].harder is None
    assert PRESETS["thirty-eight-quick"].easier is None


@pytest.mark.parametrize("game", ["quad", "beat-the-dealer"])
def test_skills_have_a_ladder_of_their_own_and_take_no_printed_games_key(game):
    assert [PRESETS[f"{game}-{key}"].skill for key in BUILDING_SKILLS] == list(BUILDING_SKILLS)
    assert all(PRESETS[preset.key] is preset for preset in presets_for(game))
    assert PRESETS[f"{game}-within-10"].easier is None
    assert PRESETS[f"{game}-times-3-4"].harder.skill == "times-6-9"
    assert matching_preset(game, {"skill": "division", "step": 3}).skill == "division"


def test_hints_do_not_change_the_level_but_arithmetic_does():
    assert matching_preset("quad", {"hints": False}).key == "quad-add-subtract"
    assert matching_preset("quad", {"arithmetic": "whole"}) is None


@pytest.mark.parametrize("words", ["multiplication", "addition", "subtraction", "times tables"])
def test_a_teachers_usual_words_find_a_skill(words):
    assert any(preset.skill and preset.is_found_by(words) for preset in PRESETS.values())
