from django.db import models


class Reading(models.Model):
    """One sample of a metric. Counts are shared by all processes; each has its own rows for its gauges."""

    name = models.CharField(max_length=100)
    labels = models.TextField(help_text="A JSON object.")
    process = models.CharField(max_length=24, blank=True)
    value = models.FloatField()
    updated_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "labels", "process"], name="one_reading")]

    def __str__(self) -> str:
        return f"{self.name}{self.labels}"
