"""The one-time links that give teachers their accounts. No mail is sent: people pass them on."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from .models import Invitation, Teacher


def first_teacher_path() -> str | None:
    """Where the administrator makes their account, or None once the site has a teacher."""
    if Teacher.objects.exists():
        return None
    return reverse("people:set-up", args=[Invitation.objects.issue(for_first_teacher=True)])


def invitation_path() -> str:
    return reverse("people:invitation", args=[Invitation.objects.issue()])


def reset_path(teacher: Teacher) -> str:
    """Where this teacher chooses a new password. It stops working once they sign in."""
    token = default_token_generator.make_token(teacher.user)
    encoded_pk = urlsafe_base64_encode(str(teacher.pk).encode())
    return reverse("people:reset-password", args=[encoded_pk, token])
