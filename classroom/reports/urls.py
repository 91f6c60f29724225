from django.urls import path

from .views import classes, export, families, school, students, today

app_name = "reports"
urlpatterns = [
    path("me/", students.progress, name="progress"),
    path("teach/classes/<id:pk>/", today.show, name="class"),
    path("teach/classes/<id:pk>/roll/", today.roll, name="roll"),
    path("teach/classes/<id:pk>/skills/", classes.standards, name="standards"),
    path("teach/classes/<id:pk>/gradebook/", classes.show_gradebook, name="gradebook"),
    path("teach/classes/<id:pk>/export/", export.export, name="export"),
    path("teach/classes/<id:pk>/families/", families.of_class, name="families"),
    path("teach/students/<id:pk>/report/", students.show, name="student"),
    path("teach/students/<id:pk>/family/", families.of_student, name="family"),
    path("teach/students/<id:pk>/data/", students.download_data, name="student-data"),
    path("teach/assignments/<id:pk>/work/<id:student_pk>/", students.work, name="work"),
    path("teach/students/<id:pk>/family/link/", families.show_link, name="family-link"),
    path("family/<token>/", families.by_link, name="family-page"),
    path("teach/school/", school.overview, name="school"),
    path("teach/school/export/", school.export, name="school-export"),
]
