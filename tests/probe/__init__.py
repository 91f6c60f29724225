"""The real site plus a few pages under /probe/, for testing the server with no game in play."""

from tests.servers import Server

TOPIC = "probe"


def probe_server(data_dir, **options):
    return Server.on_test_database(
        data_dir, DJANGO_SETTINGS_MODULE="tests.probe.settings", **options
    )
