import secrets

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.activities.talks.forms import RandomDealForm

_LAST_SHEET = 9999


def new_sheet_number() -> int:
    return secrets.randbelow(_LAST_SHEET) + 1


class WorksheetForm(RandomDealForm):
    sheet = forms.IntegerField(label=_("Sheet number"), min_value=1, max_value=_LAST_SHEET)
