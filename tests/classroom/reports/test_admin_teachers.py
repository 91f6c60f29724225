import pytest
from django.urls import reverse

from classroom.people.links import reset_path
from classroom.people.models import Teacher
from tests.cast import client_for, make_class, make_teacher
from tests.reading import words

TEACHERS = "/admin/people/teacher/"


@pytest.fixture
def administrator(db):
    return make_teacher("Administrator", is_administrator=True)


def save(client, teacher, **fields):
    return client.post(f"{TEACHERS}{teacher.pk}/change/", {"name": str(teacher), **fields})


def test_the_admin_uses_the_site_s_own_sign_in(client, teacher, student):
    sign_in = reverse("people:sign-in")
    assert client.get("/admin/", follow=True).redirect_chain[-1][0] == f"{sign_in}?next=%2Fadmin%2F"
    teacher.user.set_password("a long password")
    teacher.user.save()
    credentials = {"username": teacher.user.username, "password": "a long password"}
    assert client.post("/admin/login/", credentials).url.startswith(sign_in)
    assert client.get("/admin/").status_code == 302

    assert client.post(f"{sign_in}?next=/admin/", credentials).url == "/admin/"
    assert client.get("/admin/password_change/").url == reverse("people:change-password")
    assert client.post("/admin/logout/").url == sign_in
    assert client.get("/admin/").status_code == 302
    assert client_for(student).get("/admin/", follow=True).request["PATH_INFO"] == sign_in


def test_a_teacher_cannot_manage_teachers(teacher):
    client = client_for(teacher)
    assert TEACHERS not in client.get("/admin/").text
    for path in ("", f"{teacher.pk}/change/", f"{teacher.pk}/history/", "9999/change/", "add/"):
        assert client.get(TEACHERS + path).status_code == 403
    assert save(client, teacher, is_active="on", is_administrator="on").status_code == 403
    assert not Teacher.objects.get().is_administrator


def test_the_administrator_hands_out_links_and_deletes_nobody(administrator, teacher):
    client = client_for(administrator)
    assert reverse("people:invite") in client.get(TEACHERS).text
    page = client.get(f"{TEACHERS}{teacher.pk}/change/")
    assert reverse("people:reset-link", args=[teacher.pk]) in page.text
    assert client.post(f"{TEACHERS}{teacher.pk}/delete/", {"post": "yes"}).status_code == 403
    assert client.get(TEACHERS, {"user__password__startswith": "m"}).status_code == 400
    assert client.get(TEACHERS, {"q": "owner"}).context["cl"].result_count == 1


def test_the_site_menu_leads_to_the_list_which_tells_who_has_signed_in(administrator, teacher):
    client = client_for(administrator)
    assert f'href="{TEACHERS}"' in client.get(reverse("people:classes")).text
    listed = words(client.get(TEACHERS))
    assert "Yes Administrator 0 minutes ago" in listed
    assert f"{teacher.user.username} Yes Teacher Never" in listed
    assert "Name Username Can sign in" in listed


def test_renaming_and_deactivating(administrator, teacher):
    theirs, client = client_for(teacher), client_for(administrator)
    save(client, teacher, name="New Name")
    assert str(Teacher.objects.get(pk=teacher.pk)) == "New Name"
    assert theirs.get(reverse("people:classes")).status_code == 302
    assert "Changed Name and Can sign in" in client.get(f"{TEACHERS}{teacher.pk}/history/").text


@pytest.mark.parametrize("kept", ["is_active", "is_administrator"])
def test_the_last_administrator_stays(administrator, teacher, kept):
    client = client_for(administrator)
    save(client, teacher, is_administrator="on")  # But cannot sign in.
    assert "needs an administrator" in save(client, administrator, **{kept: "on"}).text
    assert client.get(TEACHERS).status_code == 200

    save(client, teacher, is_active="on", is_administrator="on")
    landing = save(client, administrator, **{kept: "on"}).url
    assert client.get(landing, follow=True).status_code == 200
    assert client.get(TEACHERS).status_code != 200


def test_allowing_a_teacher_again_does_not_revive_their_old_session(administrator, teacher):
    forgotten, client = client_for(teacher), client_for(administrator)
    save(client, teacher, name="Renamed", is_active="on")
    assert forgotten.get("/teach/").status_code == 200
    save(client, teacher)
    save(client, teacher, is_active="on")
    assert forgotten.get("/teach/").status_code == 302
    assert client_for(teacher).get("/teach/").status_code == 200


def test_a_stopped_teachers_reset_link_is_dead(client, administrator, teacher):
    link = reset_path(teacher)
    save(client_for(administrator), teacher)
    assert "new_password1" not in client.get(link, follow=True).text


def test_a_stopped_teachers_class_can_be_handed_to_another(administrator, teacher, other_teacher):
    alone, shared = make_class(teacher, name="<b>Alone"), make_class(teacher, name="Shared")
    shared.teachers.add(make_teacher("Partner"))
    client = client_for(administrator)
    refused = save(client, teacher, is_active="on", successor=other_teacher.pk)
    assert "to hand over classes" in refused.text
    assert "Nobody else can open: &lt;b&gt;Alone." in refused.text

    save(client, teacher)
    assert "needs a teacher" in client.get(TEACHERS).text
    save(client, teacher, successor=other_teacher.pk)
    theirs = client_for(other_teacher)
    assert theirs.get(alone.get_absolute_url()).status_code == 200
    assert theirs.get(shared.get_absolute_url()).status_code == 404
    assert "needs a teacher" not in client.get(TEACHERS).text
    assert "Hand their classes to" in client.get(f"{TEACHERS}{teacher.pk}/history/").text
