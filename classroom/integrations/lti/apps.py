from collections.abc import Mapping

from django.apps import AppConfig
from django.db.models import Model


class LtiConfig(AppConfig):
    name = "classroom.integrations.lti"

    @property
    def student_data(self) -> Mapping[str, tuple[type[Model], str, tuple[str, ...]]]:
        return {
            "platform_accounts": (self.get_model("Learner"), "student", ()),
            "platform_scores": (self.get_model("Score"), "learner__student", ()),
        }
