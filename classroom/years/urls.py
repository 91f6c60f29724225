from django.urls import path

from . import views

app_name = "years"
urlpatterns = [
    path("teach/classes/<id:pk>/hand-over/", views.offer, name="offer"),
    path("teach/handovers/<id:pk>/", views.accept, name="accept"),
    path("teach/handovers/<id:pk>/decline/", views.decline, name="decline"),
    path("teach/handovers/<id:pk>/withdraw/", views.withdraw, name="withdraw"),
    path("teach/new-year/", views.new_year, name="new-year"),
    path("teach/leavers/", views.list_leavers, name="leavers"),
    path("teach/leavers/<id:pk>/keep/", views.keep, name="keep"),
    path("teach/leavers/period/", views.choose_retention, name="retention"),
]
