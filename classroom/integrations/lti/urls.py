from django.urls import path

from .views import choosing, courses, launches, platforms

app_name = "lti"
urlpatterns = [
    # Platforms keep these four addresses.
    path("lti/login/", launches.login, name="login"),
    path("lti/launch/", launches.launch, name="launch"),
    path("lti/choose/", choosing.choose, name="choose"),
    path("lti/keys/", platforms.public_keys, name="keys"),
    path("teach/connections/lti/new/<slug:kind>/", platforms.add, name="add"),
    path("teach/connections/lti/replace-key/", platforms.replace_key, name="replace-key"),
    path("teach/connections/lti/<id:pk>/", platforms.edit, name="platform"),
    path("teach/connections/lti/<id:pk>/test/", platforms.try_connection, name="test"),
    path("teach/connections/lti/<id:pk>/remove/", platforms.remove, name="remove"),
    path("teach/connections/lti/<id:pk>/restored/", platforms.review_restore, name="restored"),
    path("teach/courses/link/<ticket>/", courses.link, name="link"),
    path("teach/classes/<id:pk>/course/", courses.show, name="course"),
    path("teach/classes/<id:pk>/course/roster/", courses.take_roster, name="roster"),
    path("teach/classes/<id:pk>/course/send/", courses.send_now, name="send"),
    path("teach/classes/<id:pk>/course/send-anyway/", courses.send_anyway, name="send-anyway"),
    path("teach/classes/<id:pk>/course/unlink/", courses.unlink, name="unlink"),
    path("teach/classes/<id:pk>/course/stop/<id:column_pk>/", courses.stop, name="stop"),
]
