"""What each worker of `cardinal serve` runs."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.settings")
_django_application = get_wsgi_application()

from classroom.hosting.server.gateway import Gateway  # noqa: E402  (needs Django set up)

application = Gateway(_django_application)
