import pytest

from classroom.people.models import Student, User

pytestmark = pytest.mark.database


def test_among_finds_what_in_does(student, classmate, outsider):
    ada, other = (User.objects.filter(pk=each.pk).values("pk") for each in (student, outsider))
    nobody = User.objects.filter(pk=0).values("pk")
    for ids in (ada, ada.union(ada, other, all=True), nobody, nobody.none()):
        for rows, key in ((User.objects, "pk"), (Student.objects, "user")):
            assert set(rows.filter(**{f"{key}__among": ids})) == set(rows.filter(pk__in=ids))
    assert list(Student.objects.filter(pk__among=ada)) == [student]
