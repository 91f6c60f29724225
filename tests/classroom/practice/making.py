from classroom.practice.models import PracticePlan


def turn_on(school_class, grade=3, **terms):
    school_class.grade = grade
    school_class.save(update_fields=["grade"])
    terms.setdefault("started_on", school_class.today)
    return PracticePlan.objects.create(school_class=school_class, **terms)
