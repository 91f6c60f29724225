"""Binding forms, and keeping one that was left open from undoing a newer save."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.http import HttpRequest, QueryDict
from django.utils import formats
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.tables.locks import lock_row

_SEEN = "seen"


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. Unlike `request.POST or None`, an empty post gets its errors."""
    return request.POST if request.method == "POST" else None


@contextmanager
def editing(request: HttpRequest, *rows: models.Model) -> Iterator[None]:
    """Make, check and save an `EditForm` inside this, so that two saves at once take turns.

    For a post it locks these rows in the order given, and reads them again.
    """
    if request.method != "POST":
        yield
        return
    with transaction.atomic():
        for row in rows:
            if not row._state.adding:
                lock_row(row)
                row.refresh_from_db()
        yield


class EditForm(forms.ModelForm):
    """The base of every model form. Its page carries a digest of each value that it showed.

    If saving would overwrite a newer value, the form comes back and says so. It keeps what was
    typed, and takes the newer values for the other fields, so that saving again is all it needs.
    `{{ form }}` does the rest; a page that lays out the fields itself needs
    `{{ form.non_field_errors }}{{ form.seen }}`.
    """

    def seen(self) -> str:
        """The hidden input that carries the digests."""
        digests = " ".join(_digest(field, field.initial) for field in self._shown_fields())
        name = self.add_prefix(_SEEN)
        return format_html('<input type="hidden" name="{}" value="{}">', name, digests)

    def full_clean(self) -> None:
        changes = self._take_newer_values()
        super().full_clean()
        if changes:
            advice = _(
                "Not saved yet: this was changed while your page was open. "
                "What you typed is still here. Check it, then save again."
            )
            self.add_error(None, ValidationError([advice, *changes]))

    def _take_newer_values(self) -> list[str]:
        """Bring the fields that were left alone up to date, and say what has changed."""
        seen = self.data.get(self.add_prefix(_SEEN), "").split()
        if not seen or self.instance._state.adding:
            return []
        changes, data = [], QueryDict(mutable=True)
        data.update(self.data)
        for field in self._shown_fields():
            saved, typed = _digest(field, field.initial), _digest(field, field.data)
            if saved in seen or saved == typed:
                continue
            # A field that the page did not have was left alone too.
            if typed in seen or not any(digest.startswith(f"{field.name}:") for digest in seen):
                data.setlist(field.html_name, _as_posted(field, field.initial))
            words = {"label": field.label, "value": _saved_in_words(field)}
            changes.append(_("“%(label)s” is now: %(value)s") % words)
        self.data = data
        return changes

    def _shown_fields(self) -> list[forms.BoundField]:
        never_shown = (forms.PasswordInput, forms.FileInput, forms.HiddenInput)
        return [
            field
            for field in self
            if not (field.field.disabled or isinstance(field.field.widget, never_shown))
        ]


def _as_posted(field: forms.BoundField, value: Any) -> list[str]:
    """What a browser sends for a field that shows this value."""
    widget = field.field.widget
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    shown = widget.format_value(field.field.prepare_value(value))
    texts = shown if isinstance(shown, list) else [shown]
    return sorted(str(text).replace("\r\n", "\n") for text in texts if text)


def _digest(field: forms.BoundField, value: Any) -> str:
    text = ascii((field.name, _as_posted(field, value)))
    return f"{field.name}:{salted_hmac(__name__, text, algorithm='sha256').hexdigest()[:12]}"


def _saved_in_words(field: forms.BoundField) -> str:
    widget, value = field.field.widget, field.initial
    if isinstance(widget, forms.CheckboxInput):
        return _("yes") if value else _("no")
    if isinstance(widget, forms.widgets.ChoiceWidget):
        groups = widget.optgroups(field.name, _as_posted(field, value) or [""])
        options = [option for _name, group, _index in groups for option in group]
        chosen = [str(option["label"]) for option in options if option["selected"]]
        return ", ".join(chosen) or _("empty")
    if not _as_posted(field, value):
        return _("empty")
    return str(formats.localize(field.field.prepare_value(value)))
