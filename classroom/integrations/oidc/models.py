from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from classroom.people.models import User

from .. import has_oidc


class ProviderManager(models.Manager["Provider"]):
    def usable(self) -> models.QuerySet["Provider"]:
        return self.all() if has_oidc() else self.none()

    def offered(self) -> models.QuerySet["Provider"]:
        return self.usable().filter(is_on=True)


class Provider(models.Model):
    """Where the school's accounts are kept. Staff and children may have one each."""

    class Kind(models.TextChoices):
        GOOGLE = "google", "Google"
        MICROSOFT = "microsoft", "Microsoft"
        OTHER = "other", _("Another provider")

    kind = models.CharField(max_length=10, choices=Kind, unique=True)
    name = models.CharField(_("name on the button"), max_length=40)
    issuer = models.CharField(_("issuer"), max_length=255)
    tenant = models.CharField(_("Directory (tenant) ID"), max_length=36, blank=True)
    client_id = models.CharField(_("client ID"), max_length=255)
    client_secret = models.CharField(_("client secret"), max_length=255)
    # In lower case, with spaces between them.
    domains = models.CharField(_("the school’s domains"), max_length=500)
    childrens_domain = models.CharField(_("the children’s domain"), max_length=253, blank=True)
    is_on = models.BooleanField(_("offer it on the sign-in pages"), default=True)

    objects = ProviderManager()

    class Meta:
        ordering = ["kind"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("oidc:provider", args=[self.kind])

    @property
    def callback_path(self) -> str:
        """Each has its own, so that one provider's answer cannot pass for another's."""
        return reverse("oidc:callback", args=[self.kind])

    @property
    def domain_of_logins(self) -> str:
        """What follows a login on a roster, if that is known."""
        return self.childrens_domain if " " in self.domains else self.domains

    def covers(self, domain: str) -> bool:
        return domain.lower() in self.domains.split()


class Identity(models.Model):
    """The account at a provider with which someone signs in."""

    provider = models.ForeignKey(Provider, on_delete=models.CASCADE, related_name="identities")
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="identities")
    # Unlike an address, this is never given to somebody else.
    subject = models.CharField(max_length=255, db_index=True)
    address = models.CharField(max_length=254)

    class Meta:
        verbose_name_plural = "identities"
        constraints = [
            models.UniqueConstraint(fields=["provider", "user"], name="one_identity_per_provider")
        ]

    def __str__(self) -> str:
        return f"Identity {self.pk}"
