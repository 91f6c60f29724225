"""Cardinal's own signing key, which is made when it is first needed."""

from collections.abc import Mapping
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.utils import timezone

from .models import Platform, ToolKey

if TYPE_CHECKING:
    from pylti1p3.registration import Registration

# Longer than anything that the old key signed is good for.
_OVERLAP = timedelta(hours=1)


def current() -> ToolKey:
    return ToolKey.objects.filter(replaced_at=None).last() or replace()


def replace() -> ToolKey:
    from cryptography.hazmat.primitives.asymmetric import rsa
    from cryptography.hazmat.primitives.serialization import (
        Encoding,
        NoEncryption,
        PrivateFormat,
        PublicFormat,
    )

    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    public = key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    with transaction.atomic():
        ToolKey.objects.filter(replaced_at__lt=timezone.now() - _OVERLAP).delete()
        ToolKey.objects.filter(replaced_at=None).update(replaced_at=timezone.now(), private_pem="")
        return ToolKey.objects.create(private_pem=private.decode(), public_pem=public.decode())


def published() -> list[Mapping[str, Any]]:
    from pylti1p3.registration import Registration

    keys = ToolKey.objects.exclude(replaced_at__lt=timezone.now() - _OVERLAP).order_by("-pk")
    return [Registration.get_jwk(key.public_pem) for key in keys]


def registration(platform: Platform) -> "Registration":
    """The platform and the key, as the library takes them."""
    from pylti1p3.registration import Registration

    key = current()
    found = Registration().set_issuer(platform.issuer).set_client_id(platform.client_id)
    found.set_auth_token_url(platform.token_url)
    return found.set_tool_private_key(key.private_pem).set_tool_public_key(key.public_pem)
