from django.db import OperationalError, connection


def test_healthy_when_the_database_answers(client, db):
    assert client.get("/healthz").status_code == 200


def test_unavailable_when_it_does_not(client, db):
    def fail(*arguments):
        raise OperationalError("disk I/O error")

    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        response = client.get("/healthz")
    assert response.status_code == 503
    assert response["Cache-Control"] == "no-store"
