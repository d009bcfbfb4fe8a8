from typing import ClassVar, Self

from django.db import models

from accounts.models import Account
from games.models import Game

_IN_FORCE = models.Q(lifted_at__isnull=True)


class Sanction(models.Model):
    """An operator's ruling. It is lifted, never deleted, so that both reasons stay on record."""

    reason = models.TextField()
    imposed_at = models.DateTimeField(editable=False)
    imposed_by = models.ForeignKey(Account, models.PROTECT, related_name="+", editable=False, db_index=False)
    reason_for_lifting = models.TextField(blank=True)
    lifted_at = models.DateTimeField(null=True, editable=False)
    lifted_by = models.ForeignKey(
        Account, models.PROTECT, null=True, related_name="+", editable=False, db_index=False
    )

    objects: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    @classmethod
    def in_force(cls) -> models.QuerySet[Self]:
        return cls.objects.filter(_IN_FORCE)


class Void(Sanction):
    """The game counts for nobody, and moves no rating."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="+")

    class Meta:
        verbose_name = "voided game"
        constraints = [models.UniqueConstraint(fields=["game"], condition=_IN_FORCE, name="voided_once")]

    def __str__(self) -> str:
        return self.game_id


class Bar(Sanction):
    """The account is on no board and holds no title. It can still play."""

    account = models.ForeignKey(Account, models.PROTECT, related_name="+")

    class Meta:
        verbose_name = "barred account"
        constraints = [models.UniqueConstraint(fields=["account"], condition=_IN_FORCE, name="barred_once")]

    def __str__(self) -> str:
        return str(self.account)
