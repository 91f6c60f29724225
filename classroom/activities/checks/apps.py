from django.apps import AppConfig
from django.db.models import Model


class ChecksConfig(AppConfig):
    name = "classroom.activities.checks"

    @property
    def student_data(self) -> dict[str, tuple[type[Model], str, tuple[str, ...]]]:
        """In the form of `reports.student_data.SECTIONS`."""
        return {
            "checks": (self.get_model("Check"), "student", ()),
            "check_goal": (self.get_model("Aim"), "student", ()),
            "notes": (self.get_model("Note"), "student", ()),
        }
