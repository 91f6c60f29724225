"""Cardinal's own signing key, which is made when it is first needed."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from .models import ToolKey

# How long a replaced key is still published: longer than anything that it signed is good for.
_OVERLAP = timedelta(hours=1)


def current() -> ToolKey:
    return ToolKey.objects.filter(replaced_at=None).last() or replace()


def replace() -> ToolKey:
    from jwcrypto.jwk import JWK  # type: ignore[import-untyped]

    key = JWK.generate(kty="RSA", size=2048)
    private, public = key.export_to_pem(private_key=True, password=None), key.export_to_pem()
    with transaction.atomic():
        ToolKey.objects.filter(replaced_at__lt=timezone.now() - _OVERLAP).delete()
        ToolKey.objects.filter(replaced_at=None).update(replaced_at=timezone.now(), private_pem="")
        return ToolKey.objects.create(private_pem=private.decode(), public_pem=public.decode())


def published() -> list[Mapping[str, Any]]:
    from pylti1p3.registration import Registration

    keys = ToolKey.objects.exclude(replaced_at__lt=timezone.now() - _OVERLAP).order_by("-pk")
    return [Registration.get_jwk(key.public_pem) for key in keys]
