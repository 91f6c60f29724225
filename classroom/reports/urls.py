from django.urls import path

from .views import classes, export, families, growth, school, students

app_name = "reports"
urlpatterns = [
    path("me/", students.progress, name="progress"),
    path("teach/classes/<id:pk>/", classes.overview, name="class"),
    path("teach/classes/<id:pk>/assign-preset/", classes.assign_preset, name="assign-preset"),
    path("teach/classes/<id:pk>/assign-facts/", classes.assign_facts, name="assign-facts"),
    path("teach/classes/<id:pk>/gradebook/", classes.show_gradebook, name="gradebook"),
    path("teach/classes/<id:pk>/skills/", classes.skills, name="skills"),
    path("teach/classes/<id:pk>/practice/", growth.of_class, name="growth"),
    path("teach/classes/<id:pk>/export/", export.export, name="export"),
    path("teach/classes/<id:pk>/families/", families.of_class, name="families"),
    path("teach/students/<id:pk>/report/", students.student_report, name="student"),
    path("teach/students/<id:pk>/family/", families.of_student, name="family"),
    path("teach/students/<id:pk>/growth/", growth.of_student, name="student-growth"),
    path("teach/students/<id:pk>/data/", students.download_data, name="student-data"),
    path("teach/assignments/<id:pk>/work/<id:student_pk>/", students.work, name="work"),
    path("teach/students/<id:pk>/family/link/", families.show_link, name="family-link"),
    path("family/<token>/", families.by_link, name="family-page"),
    path("teach/school/", school.overview, name="school"),
    path("teach/school/export/", school.export, name="school-export"),
]
