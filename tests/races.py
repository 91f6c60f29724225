"""Things that happen at the same moment. Tests that use this need `transaction=True`."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def at_once(action, items):
    """Call `action` with every item, each on a database connection of its own, for the results."""
    barrier = Barrier(len(items))

    def run(item):
        barrier.wait()
        try:
            return action(item)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(run, items))
