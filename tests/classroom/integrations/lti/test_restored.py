import pytest
from django.core.management import call_command
from django.urls import reverse

from classroom.hosting import data_folder
from classroom.integrations.lti import restored
from classroom.integrations.lti.models import Activity, Course, Score
from tests.cast import client_for, make_teacher
from tests.classroom.assignments.making import make_assignment, record_game
from tests.classroom.integrations.lti.peer import SCORE_SCOPE
from tests.servers import run_cardinal
from tests.system.sites import sql


@pytest.fixture
def administrator(db):
    return client_for(make_teacher("Administrator", is_administrator=True))


@pytest.fixture
def review(platform):
    return reverse("lti:restored", args=[platform.pk])


@pytest.fixture
def lost(peer):
    """The site sent this score after its backup was made."""

    def lost(user_id, value):
        peer.scores.append((0, {"userId": user_id, "scoreGiven": value}))

    return lost


@pytest.mark.slow
def test_restoring_holds_every_platform(transactional_db, platform, tmp_path):
    data_folder.keep_key()
    call_command("backup", tmp_path / "site.zip")
    done = run_cardinal(tmp_path / "restored", "restore", tmp_path / "site.zip")
    assert done.returncode == 0, done.stderr
    assert sql(tmp_path / "restored", "SELECT is_held FROM lti_platform") == [(1,)]


def test_nothing_goes_until_the_administrator_has_seen_the_totals(
    go, peer, student, classmate, adjust, page, lost, administrator, review
):
    lost("ada", 100)
    adjust(student, score=50)
    adjust(classmate, score=70)
    restored.hold()
    go()
    peer.requests.clear()
    go()
    assert (peer.gradebook(), peer.requests) == ({"ada": 100}, [])
    assert "2 scores have not reached" in page("reports:gradebook")
    assert "restored from a backup" in page("lti:course")
    assert review in administrator.get(reverse("integrations:connections")).text
    shown = administrator.get(review)
    assert {name for name, count in shown.context["changes"].items() if count} == {"fill", "lower"}
    for private in student.given_name, student.school_class.name, "Sample Math":
        assert private not in shown.text

    administrator.post(review)
    go()
    assert peer.gradebook() == {"ada": 100, "ben": 70}
    assert "1 score has not reached" in page("reports:gradebook")
    assert "The course has 100." in page("lti:course")

    page("lti:send-anyway", "post")
    go()
    assert peer.gradebook() == {"ada": 50, "ben": 70}
    assert not Score.objects.waiting()


def test_a_later_score_waits_too_until_it_catches_up(
    go, peer, student, adjust, lost, administrator, review
):
    adjust(student, score=50)
    go()
    lost("ada", 90)
    restored.hold()
    administrator.post(review)
    held = []
    for terms in {"score": 60}, {"excused": "on"}, {"score": 95}, {"score": 40}:
        adjust(student, **terms)
        go()
        held.append(peer.gradebook()["ada"])
    assert held == [90, 90, 95, 40]


@pytest.mark.parametrize("why", ["not offered", "refused"])
def test_the_teacher_decides_where_grades_cannot_be_read(
    go, peer, student, adjust, page, lost, administrator, review, why
):
    lost("ada", 100)
    if why == "refused":
        peer.deleted.add(0)
    else:
        Course.objects.update(scopes=[SCORE_SCOPE])
    adjust(student, score=50)
    restored.hold()
    go()
    peer.deleted.clear()
    assert administrator.get(review).context["changes"]["unreadable"] == 1
    administrator.post(review)
    go()
    assert peer.gradebook() == {"ada": 100}
    assert "may have a newer score" in page("lti:course")
    page("lti:send-anyway", "post")
    go()
    assert peer.gradebook() == {"ada": 50}


def test_work_assigned_after_a_restore_goes_as_usual(
    go, peer, course, student, administrator, review
):
    restored.hold()
    administrator.post(review)
    newer = make_assignment(course.school_class)
    course.add_column(Activity(newer), peer.column_url(peer.add_link("newer")))
    record_game(newer, student, 70)
    go()
    assert peer.gradebook(1) == {"ada": 70}
    assert peer.requests.count("columns") == 1


def test_only_the_administrator_starts_the_scores(platform, teacher, review):
    restored.hold()
    assert client_for(teacher).post(review).status_code == 404
    platform.refresh_from_db()
    assert platform.is_held
