from django.http import HttpResponse
from django.utils import timezone, translation

from classroom.people.backend import Backend
from classroom.people.middleware import student_settings
from classroom.people.models import Student
from games import live
from tests.cast import client_for, make_class, make_student
from tests.classroom.people.visiting import signed_in, url, who


def test_one_query_loads_a_user_with_their_role_and_class(
    teacher, student, django_assert_num_queries
):
    with django_assert_num_queries(1):
        child = Backend().get_user(student.pk)
        assert child.get_session_auth_hash()
        assert not child.is_teacher
        assert child.student.school_class.name == "Room 1"
    with django_assert_num_queries(1):
        adult = Backend().get_user(teacher.pk)
        assert (adult.is_staff, adult.is_superuser, adult.is_student) == (True, False, False)


def test_a_childs_language_and_zone_last_for_their_request_only(rf, teacher):
    def describe(request):
        return HttpResponse(f"{translation.get_language()} {timezone.get_current_timezone_name()}")

    def seen_by(person):
        request = rf.get("/")
        request.user, request.session = person.user, client_for(person).session
        return student_settings(describe)(request).text

    spanish = make_class(teacher, language="es", time_zone="Europe/Madrid")
    assert seen_by(make_student(spanish, "Ben", language="en")) == "en Europe/Madrid"
    assert seen_by(make_student(spanish, "Ada")) == "es Europe/Madrid"
    assert seen_by(teacher) == "en UTC"


def test_a_teachers_page_does_not_leave_its_zone_to_the_next_request(teacher, school_class):
    client_for(teacher).get(url("students", school_class.pk))
    assert timezone.get_current_timezone_name() == "UTC"


def test_signing_everyone_out_ends_only_that_classs_sign_ins(school_class, student, outsider):
    device, elsewhere = signed_in(student), signed_in(outsider)
    before = live.revision([school_class.topic])
    school_class.sign_everyone_out()
    assert (who(device), who(elsewhere)) == (None, outsider.user)
    assert list(Student.objects.signed_in()) == [outsider]
    assert live.revision([school_class.topic]) > before
    assert who(signed_in(student)) == student.user


def test_the_live_board_hears_of_signing_in_and_out(school_class, student):
    topics = [school_class.activity_topic]
    device = signed_in(student)
    assert live.revision(topics) == 1
    device.post(url("sign-out"))
    assert live.revision(topics) == 2


def test_htmx_takes_someone_signed_out_to_the_whole_sign_in_page(client, school_class):
    for path, way_in in [("/home/", "/"), (url("students", school_class.pk), url("sign-in"))]:
        response = client.get(path, headers={"HX-Request": "true"})
        assert (response.headers["HX-Redirect"], response.content) == (way_in, b"")
