from typing import TYPE_CHECKING

from django.db import models

from games.engine.arithmetic import Value, exact

if TYPE_CHECKING:
    _Text = models.TextField[Value | None, Value | None]
else:
    _Text = models.TextField


class ValueField(_Text):
    """An exact number, stored as text such as "12" or "-7/2". It reads as an `int` if whole."""

    def from_db_value(
        self, value: str | None, expression: object, connection: object
    ) -> Value | None:
        return self.to_python(value)

    def to_python(self, value: Value | str | None) -> Value | None:
        return None if value is None or value == "" else exact(value)

    def get_prep_value(self, value: Value | str | None) -> str | None:
        number = self.to_python(value)
        return None if number is None else str(number)
