"""A class's progress: by standard, and by assignment."""

from datetime import timedelta
from statistics import mode

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classroom.activities.checks.growth import growth_of
from classroom.learning.portrait import portraits_of
from classroom.learning.standards import STANDARDS, grade_of
from classroom.people.access import TeacherRequest, own_class, teacher_required
from classroom.people.models import Class
from games import live

from ..gradebook import class_gradebook

# As many as print across one sheet.
_COLUMNS_A_PAGE = 12
_LATELY = timedelta(weeks=4)
_GRADES = {str(grade_of(code)): Class.GRADES[grade_of(code)] for code in STANDARDS}


@live.slow
@require_safe
@teacher_required
def standards(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    students = school_class.students.by_short_name()
    children = portraits_of(students)
    usual = mode([skill.grade for child in children for skill in child.working_on] or [0])
    wanted = (request.GET.get("grade"), str(school_class.grade), str(usual))
    grade = next(one for one in wanted if one in _GRADES)
    codes = {code: words for code, words in STANDARDS.items() if str(grade_of(code)) == grade}
    rows = [
        {
            "child": child,
            "results": [child.result(code) for code in codes],
            "mastered": child.mastered_since(school_class.today - _LATELY),
            "growth": growth,
        }
        for child, growth in zip(children, growth_of(students), strict=True)
    ]
    context = {"school_class": school_class, "rows": rows, "codes": codes}
    return render(request, "reports/standards.html", context | {"grade": grade, "grades": _GRADES})


@live.slow
@require_safe
@teacher_required
def show_gradebook(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    order = request.GET.get("sort") or "given"
    book = class_gradebook(school_class).with_practice(school_class).sorted_by(order)
    newest_first = range(len(book.columns))[::-1]
    pages = Paginator(newest_first, _COLUMNS_A_PAGE).get_page(request.GET.get("page"))
    first, last = min(pages, default=0), max(pages, default=0)
    context = {
        "school_class": school_class,
        "book": book.showing(slice(first, last + 1)),
        "pages": pages,
        "first": first + 1,
        "last": last + 1,
        "order": order,
    }
    return render(request, "reports/gradebook.html", context)
