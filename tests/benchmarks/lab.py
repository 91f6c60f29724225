"""How fast the 38 Lab's simulations come back: python -m tests.benchmarks.lab

Children of a throwaway class use the real server, on loopback. A run is timed from the tap until
the page with its plot has arrived. Times are by the clock, so use a quiet machine.
"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import django
import psutil
from django.conf import settings
from django.core.management import call_command

from tests.servers import Server

RUNS = 20
CLASS_SIZE = 30
BUDGET_MS = 1000
CSRF_TOKEN = "a" * 32
A_RUN = {"first": "middle", "second": "extreme", "prediction": "under", "games": 10_000}


def set_up():
    """The sign-in cookies of a class at the last stage, and the address of the first one's game."""
    from classroom.activities.lab.models import Lab
    from classroom.activities.lab.seating import sit_down
    from games.engine.thirty_eight.state import Mode
    from tests.cast import client_for, make_class, make_student, make_teacher

    call_command("migrate", verbosity=0)
    lab = Lab.objects.create(school_class=make_class(make_teacher("Sample Teacher")), stage=4)
    children = [make_student(lab.school_class, f"Child {n}") for n in range(CLASS_SIZE + 1)]
    table = sit_down(lab, children[0], Mode.COMPETITIVE, with_computer=True)
    name = settings.SESSION_COOKIE_NAME
    cookies = [f"{name}={client_for(child).cookies[name].value}" for child in children]
    return cookies, table.get_absolute_url()


def fetch(server, cookie, path, form=None):
    """The milliseconds that it took."""
    headers = {
        "Cookie": f"{cookie}; {settings.CSRF_COOKIE_NAME}={CSRF_TOKEN}",
        "Content-Type": "application/x-www-form-urlencoded",
        "X-CSRFToken": CSRF_TOKEN,
    }
    began = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        response = connection.getresponse()
        response.read()
    assert response.status == (302 if form else 200), f"{response.status} from {path}"
    return (time.perf_counter() - began) * 1000


def run(server, cookie):
    return fetch(server, cookie, "/lab/strategies/run/", A_RUN) + fetch(
        server, cookie, "/lab/strategies/"
    )


def cpu_ms(server):
    workers = psutil.Process(server.process.pid).children(recursive=True)
    return 1000 * sum(each.cpu_times().user + each.cpu_times().system for each in workers)


def report(what, times):
    print(f"{what:44} median {median(times):6.0f} ms, worst {max(times):6.0f} ms")


def measure(server, cookies, table_url):
    player, *others = cookies
    for cookie in others[:4]:  # Each process loads its templates on first use.
        run(server, cookie)
        fetch(server, player, table_url)

    def look_at_the_table():
        time.sleep(0.05)
        return fetch(server, player, table_url)

    cpu_before = cpu_ms(server)
    alone = [run(server, player) for _ in range(RUNS)]
    report("10,000 games", alone)
    print(f"{'The same, in CPU time':44} mean   {(cpu_ms(server) - cpu_before) / RUNS:6.0f} ms")
    report("A table's page", [look_at_the_table() for _ in range(RUNS)])
    with ThreadPoolExecutor(CLASS_SIZE) as pool:
        together = [pool.submit(run, server, cookie) for cookie in others]
        meanwhile = []
        while not all(each.done() for each in together):
            meanwhile.append(look_at_the_table())
    report(f"10,000 games, {CLASS_SIZE} children at once", [each.result() for each in together])
    report("A table's page meanwhile", meanwhile)
    return max(alone)


if __name__ == "__main__":
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    school = set_up()
    with Server.on_test_database(Path(settings.DATA_DIR) / "site") as server:
        slowest = measure(server, *school)
    if slowest >= BUDGET_MS:
        sys.exit(f"10,000 games took {slowest:.0f} ms, and the budget is {BUDGET_MS} ms.")
