from django.contrib.auth.backends import ModelBackend

from .models import User


class Backend(ModelBackend):
    """Checks teachers' passwords as Django does. Children have none that could match."""

    def get_user(self, user_id: int) -> User | None:
        # Every move comes through here, so one query brings all that a page asks of its user.
        try:
            user = User.objects.select_related("teacher", "student__school_class").get(pk=user_id)
        except User.DoesNotExist:
            return None
        if user.is_student and user.student.school_class.archived_at:
            return None
        return user if user.is_active else None
