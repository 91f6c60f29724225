from pathlib import Path

from classroom.hosting.server import protocol
from tests.settings import *  # noqa: F403
from tests.settings import LOGGING, TEMPLATES

ROOT_URLCONF = "tests.probe.urls"
TEMPLATES[0]["DIRS"].append(Path(__file__).parent / "templates")
LOGGING["handlers"]["console"]["formatter"] = "discreet"

protocol.SECONDS_TO_ARRIVE = 2
