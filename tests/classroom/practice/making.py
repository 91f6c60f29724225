from classroom.practice.models import PracticePlan, today_in


def turn_on(school_class, grade=3, **terms):
    terms.setdefault("started_on", today_in(school_class))
    return PracticePlan.objects.create(school_class=school_class, grade=grade, **terms)
