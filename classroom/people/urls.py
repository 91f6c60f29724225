from django.urls import URLPattern, URLResolver, include, path

from . import following
from .views import accounts, cards, classes, groups, links, sign_in, students

app_name = "people"

_one_class = [
    path("students/", students.list_students, name="students"),
    path("cards/", cards.print_cards, name="cards"),
    path("groups/new/", groups.create, name="new-group"),
    path("settings/", classes.change_settings, name="class-settings"),
    path("replace-code/", classes.replace_code, name="replace-code"),
    path("allow-tries/", classes.allow_tries, name="allow-tries"),
    path("teachers/add/", classes.add_teacher, name="add-teacher"),
    path("teachers/<id:teacher_pk>/remove/", classes.remove_teacher, name="remove-teacher"),
    path("links/", links.list_links, name="links"),
    path("links/<id:link_pk>/revoke/", links.revoke, name="revoke-link"),
    path("links/resume/", links.resume, name="resume-links"),
    path("archive/", classes.archive, name="archive"),
    path("unarchive/", classes.unarchive, name="unarchive"),
    path("delete/", classes.delete, name="delete-class"),
]

_one_student = [
    path("manage/", students.manage, name="student"),
    path("card/", cards.print_card, name="card"),
    path("unlock/", students.unlock, name="unlock"),
    path("reset/", students.reset_sign_in, name="reset-sign-in"),
    path("move/", students.move, name="move"),
    path("delete/", students.delete, name="delete-student"),
]

_teachers_pages: list[URLPattern | URLResolver] = [
    path("", classes.list_classes, name="classes"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("password/", accounts.change_password, name="change-password"),
    path("set-up/<token>/", accounts.accept_invitation, name="set-up"),
    path("invitation/<token>/", accounts.accept_invitation, name="invitation"),
    path("reset/<token>/", accounts.reset_password, name="reset-password"),
    path("teachers/invite/", accounts.invite, name="invite"),
    path("teachers/<id:pk>/reset-link/", accounts.issue_reset_link, name="reset-link"),
    path("classes/<id:pk>/", include(_one_class)),
    path("students/<id:pk>/", include(_one_student)),
    path("groups/<id:pk>/", groups.edit, name="group"),
    path("groups/<id:pk>/delete/", groups.delete, name="delete-group"),
]

urlpatterns = [
    path("", sign_in.front, name="front"),
    path("join/", sign_in.enter_code, name="code"),
    path("join/<code>/", sign_in.join, name="join"),
    path("sign-in/<id:pk>/", sign_in.enter_secret, name="secret"),
    path("badge/", sign_in.show_badge, name="badge"),
    path("sign-out/", sign_in.sign_out, name="sign-out"),
    path("class-news/", following.class_news, name="class-news"),
    path("teach/", include(_teachers_pages)),
]
