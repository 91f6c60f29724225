"""The administrator's list of teachers. Accounts are made by invitation, and never deleted."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils.timesince import timesince
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.common.forms import EditForm
from classroom.common.ids import IdChoiceField
from classroom.people import links
from classroom.people.models import Class, Teacher
from classroom.people.models.classes import ClassQuerySet
from classroom.people.sessions import end_sessions
from games.tables.locks import lock_rows

from .base import BaseAdmin


def _taught_only_by(teacher: Teacher) -> ClassQuerySet:
    """Their classes that no other teacher who can sign in would be able to open."""
    theirs = Class.objects.filter(teachers=teacher)
    return theirs.exclude(teachers__in=_others_who_can_sign_in(teacher))


def _others_who_can_sign_in(teacher: Teacher) -> QuerySet[Teacher]:
    others = Teacher.objects.filter(user__is_active=True).exclude(pk=teacher.pk)
    return others.select_related("user").order_by("user__display_name")


class TeacherForm(EditForm):
    name = forms.CharField(label=_("Name"), max_length=100)
    is_active = forms.BooleanField(
        label=_("Can sign in"),
        help_text=_(
            "Turning this off signs them out, and ends the links that they made. "
            "The classes are kept."
        ),
        required=False,
    )
    successor = IdChoiceField(
        Teacher.objects.none(), label=_("Hand their classes to"), required=False
    )

    class Meta:
        model = Teacher
        fields = ["name", "is_active", "is_administrator", "is_leader", "successor"]
        help_texts = {
            "is_administrator": _("Manages teachers. It opens no other teacher’s classes."),
            "is_leader": _(
                "Sees use and growth for every class and grade, and no child’s name, work or "
                "secret. Teachers are told who has this role."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        user = self.instance.user
        self.initial.update(name=user.display_name, is_active=user.is_active)
        successor: Any = self.fields["successor"]
        successor.queryset = _others_who_can_sign_in(self.instance)
        if names := ", ".join(map(str, _taught_only_by(self.instance))):
            text = gettext("For when they cannot sign in. Nobody else can open: %(names)s.")
            successor.help_text = text % {"names": names}
        else:
            successor.widget = forms.HiddenInput()

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        # The admin's view is a transaction. Waiting for the lock and only then looking keeps
        # two administrators from removing each other at the same moment.
        lock_rows(Teacher.objects.all())
        others = Teacher.objects.filter(is_administrator=True, user__is_active=True)
        stays = data["is_active"] and data["is_administrator"]
        if not stays and not others.exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(
                gettext("The site needs an administrator. Make another teacher one first.")
            )
        if data.get("successor") and data["is_active"]:
            self.add_error("successor", gettext("Turn off “Can sign in” to hand over classes."))
        return data


class TeacherAdmin(BaseAdmin):
    actions = None
    form = TeacherForm
    list_display = ["teacher", "username", "can_sign_in", "role", "last_signed_in"]
    list_select_related = ["user"]
    ordering = ["user__display_name"]
    search_fields = ["user__display_name", "user__username"]
    search_help_text = _("Search by name or username")

    def save_model(self, request: HttpRequest, obj: Teacher, form: Any, change: bool) -> None:
        obj.save(update_fields=["is_administrator", "is_leader"])
        obj.user.is_active = form.cleaned_data["is_active"]
        obj.user.display_name = form.cleaned_data["name"]
        obj.user.save(update_fields=["is_active", "display_name"])
        # On being allowed again too: a sign-in can be under way while they are being stopped.
        if "is_active" in form.changed_data:
            end_sessions([obj.pk])
        if {"is_active", "is_administrator"} & set(form.changed_data):
            links.end_lapsed(obj)
        if successor := form.cleaned_data["successor"]:
            successor.classes.add(*_taught_only_by(obj))

    def response_post_save_change(self, request: HttpRequest, obj: Teacher) -> HttpResponseRedirect:
        # An administrator who has just stepped down can no longer see the list.
        page = "index" if obj.pk == request.user.pk else "people_teacher_changelist"
        return HttpResponseRedirect(reverse(f"admin:{page}"))

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request)

    @admin.display(description=_("name"), ordering="user__display_name")
    def teacher(self, teacher: Teacher) -> str:
        return str(teacher)

    @admin.display(description=_("username"), ordering="user__username")
    def username(self, teacher: Teacher) -> str:
        return teacher.user.username

    @admin.display(description=_("can sign in"), ordering="user__is_active")
    def can_sign_in(self, teacher: Teacher) -> str:
        if teacher.user.is_active:
            return gettext("Yes")
        if _taught_only_by(teacher).current().exists():
            return gettext("No, and a class of theirs needs a teacher")
        return gettext("No")

    @admin.display(description=_("role"), ordering="is_administrator")
    def role(self, teacher: Teacher) -> str:
        roles = {
            gettext("Administrator"): teacher.is_administrator,
            gettext("School leader"): teacher.is_leader,
        }
        return ", ".join(name for name, held in roles.items() if held) or gettext("Teacher")

    @admin.display(description=_("last signed in"), ordering="user__last_login")
    def last_signed_in(self, teacher: Teacher) -> str:
        if not teacher.user.last_login:
            return gettext("Never")
        return gettext("%(time)s ago") % {"time": timesince(teacher.user.last_login)}
