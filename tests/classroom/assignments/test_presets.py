import pytest

from classroom.assignments.presets import PRESETS, STANDARDS, matching_preset
from games.engine.registry import GAMES


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_preset_names_real_options_and_is_a_level_of_its_own(preset):
    assert set(preset.options) <= set(GAMES[preset.game].options_type.__struct_fields__)
    assert matching_preset(preset.game, preset.options) is preset
    assert preset.harder is None or preset.harder.easier is preset


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_preset_claims_only_standards_that_its_options_allow(preset):
    arithmetic = preset.options.get("arithmetic", "add-subtract")
    assert set(preset.standards) <= set(STANDARDS)
    assert ("3.OA.C.7" in preset.standards) == (arithmetic != "add-subtract")
    assert ("5.NF.B.3" in preset.standards) == (arithmetic == "fractions")
    assert ("5.OA.A.1" in preset.standards) == preset.options.get("one_expression", False)
    assert bool(preset.standards) != preset.options.get("site_scores", False)


def test_a_ladder_has_ends_and_leaves_out_the_game_without_arithmetic():
    assert PRESETS["quad-small-numbers"].easier is None
    assert PRESETS["quad-small-numbers"].harder.key == "quad-add-subtract"
    assert PRESETS["quad-fractions"].harder is None
    assert PRESETS["thirty-eight-competitive"].harder is None
    assert PRESETS["thirty-eight-quick"].easier is None


def test_hints_do_not_change_the_level_but_arithmetic_does():
    assert matching_preset("quad", {"hints": False}).key == "quad-add-subtract"
    assert matching_preset("quad", {"arithmetic": "whole"}) is None
