from django.urls import path

from .views import setup, sign_in, teachers

app_name = "oidc"
urlpatterns = [
    path("oidc/<slug:kind>/", sign_in.start, name="start"),
    # Providers keep this address.
    path("oidc/<slug:kind>/callback/", sign_in.callback, name="callback"),
    path("oidc/<slug:kind>/choose/", sign_in.choose, name="choose"),
    path("teach/invitation/<token>/<slug:kind>/", teachers.accept, name="invitation"),
    path("teach/school-account/<slug:kind>/connect/", teachers.connect, name="connect"),
    path("teach/school-account/<slug:kind>/disconnect/", teachers.disconnect, name="disconnect"),
    path("teach/connections/oidc/<slug:kind>/", setup.edit, name="provider"),
    path("teach/connections/oidc/<slug:kind>/test/", setup.try_connection, name="test"),
    path("teach/connections/oidc/<slug:kind>/remove/", setup.remove, name="remove"),
]
