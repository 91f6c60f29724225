from django.urls import path

from . import views

app_name = "oidc"
urlpatterns = [
    path("oidc/<slug:kind>/", views.start, name="start"),
    # Providers keep this address.
    path("oidc/<slug:kind>/callback/", views.callback, name="callback"),
    path("oidc/<slug:kind>/choose/", views.choose, name="choose"),
    path("teach/invitation/<token>/<slug:kind>/", views.accept_invitation, name="invitation"),
    path("teach/school-account/<slug:kind>/connect/", views.connect, name="connect"),
    path("teach/school-account/<slug:kind>/disconnect/", views.disconnect, name="disconnect"),
    path("teach/connections/oidc/<slug:kind>/", views.edit, name="provider"),
    path("teach/connections/oidc/<slug:kind>/test/", views.try_connection, name="test"),
    path("teach/connections/oidc/<slug:kind>/remove/", views.remove, name="remove"),
]
