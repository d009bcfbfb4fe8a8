from django.db import models


class RateWindow(models.Model):
    """How much of one limit one client has used."""

    id = models.CharField(
        primary_key=True, max_length=64, help_text="A keyed hash of the limit and the client."
    )
    used = models.BigIntegerField()
    ends = models.FloatField(help_text="In Unix seconds.")

    def __str__(self) -> str:
        return self.id
