from classroom.people import enrollment
from classroom.people.models import Link, Student
from classroom.reports.student_data import everything_on
from tests.cast import client_for, make_class
from tests.reading import mentions


def make_link(teacher, student):
    page = client_for(teacher).post(f"/teach/students/{student.pk}/family/link/", follow=True)
    return page.context["links"].get(issued_by=teacher).get_absolute_url()


def test_it_shows_one_child_in_their_language_and_signs_nobody_in(
    client, teacher, student, classmate
):
    Student.objects.filter(pk=student.pk).update(language="es")
    page = client.get(make_link(teacher, student), headers={"Accept-Language": "en"})
    assert "Ada Sample" in page.text
    assert '<html lang="es"' in page.text
    for hidden in ("Play at home", student.school_class.code, student.badge):
        assert hidden not in page.text
    assert not mentions(page, "Ben")
    assert not client.cookies


def test_it_lasts_through_a_move_and_until_it_is_revoked(client, teacher, other_teacher, student):
    link = make_link(teacher, student)
    assert make_link(teacher, student) == link
    enrollment.move(student, new_class := make_class(teacher, "Room 2"))
    assert "Room 2" in client.get(link).text
    revoke = f"/teach/classes/{new_class.pk}/links/{Link.objects.get().pk}/revoke/"
    assert client_for(other_teacher).post(revoke).status_code == 404
    new_class.add_teacher(other_teacher)

    client_for(other_teacher).post(revoke)

    assert make_link(teacher, student) != link
    page = client.get(link)
    assert page.status_code == 404
    assert not mentions(page, "Ada")


def test_the_download_tells_of_it_without_the_token(teacher, student):
    make_link(teacher, student)
    data = everything_on(student)
    assert len(data["family_link"]) == 1
    assert Link.objects.get().token not in str(data)
