"""The driver's event loop."""

import asyncio
import sys

WARM_UP_SECONDS = 6
# Beyond the time asked for. A server that hangs cannot keep the benchmark running.
_SPARE_SECONDS = 300


def drive(job, seconds):
    job = asyncio.wait_for(job, seconds + _SPARE_SECONDS)
    if sys.platform == "win32":
        return asyncio.run(job)
    import resource

    import uvloop

    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 10_000) if hard > 0 else 10_000, hard))
    return uvloop.run(job)
