from collections.abc import Mapping

from django.apps import AppConfig
from django.db.models import Model


class OidcConfig(AppConfig):
    name = "classroom.integrations.oidc"

    @property
    def student_data(self) -> Mapping[str, tuple[type[Model], str, tuple[str, ...]]]:
        return {"school_accounts": (self.get_model("Identity"), "user", ())}

    def ready(self) -> None:
        from . import accounts  # noqa: F401 (it connects a receiver)
