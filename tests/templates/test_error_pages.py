import pytest
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404
from django.test import Client
from django.urls import path

from classroom import urls

FAULTS = {400: BadRequest, 403: PermissionDenied, 404: Http404, 500: RuntimeError}


def fail(request, status):
    raise FAULTS[status]("private detail")


urlpatterns = [path("fail/<int:status>/", fail), *urls.urlpatterns]
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]


@pytest.mark.parametrize("status", FAULTS)
def test_an_error_page_is_ours_and_leads_home(status):
    response = Client(raise_request_exception=False).get(f"/fail/{status}/")

    assert response.status_code == status
    assert "Go home" in response.text
    assert "private detail" not in response.text


def test_a_stale_form_is_told_that_nothing_changed():
    response = Client(enforce_csrf_checks=True).post("/fail/500/")

    assert response.status_code == 403
    assert "Nothing was changed." in response.text
