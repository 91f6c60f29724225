import re

import pytest
from django import forms
from pytest_django.asserts import assertInHTML


class SampleForm(forms.Form):
    name = forms.CharField(help_text="Such as <Room 4>")
    hints = forms.BooleanField(help_text="Their use is recorded.")
    level = forms.ChoiceField(choices=[("easy", "Easy")], widget=forms.RadioSelect, help_text="Any")
    token = forms.CharField(widget=forms.HiddenInput)


@pytest.fixture
def refused():
    return str(SampleForm({}))


def test_every_field_is_labeled(refused):
    assertInHTML('<label for="id_name">Name</label>', refused)
    assertInHTML("<legend>Level</legend>", refused)
    assert re.search(r'<label class="check"><input[^>]*name="hints"[^>]*> Hints</label>', refused)


def test_help_and_errors_are_tied_to_their_fields(refused):
    described_by = " ".join(re.findall(r'aria-describedby="(.+?)"', refused)).split()

    assert set(described_by) == {
        f"id_{field}_{note}"
        for field in ("name", "hints", "level")
        for note in ("helptext", "error")
    }
    assert set(described_by) <= set(re.findall(r' id="(.+?)"', refused))


def test_help_stays_text(refused):
    assert "Such as &lt;Room 4&gt;" in refused


def test_a_hidden_field_is_kept_and_its_error_is_announced(refused):
    assert 'type="hidden" name="token"' in refused
    assert re.search(r'role="alert">\s*<ul[^>]*><li>\(Hidden field token\)', refused)
