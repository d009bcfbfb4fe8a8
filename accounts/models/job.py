from django.db import models


class Job(models.Model):
    """Work that is owed. The row is the truth, and a message in the queue only a hint that it is there."""

    id = models.CharField(primary_key=True, max_length=200)
    kind = models.CharField(max_length=50)
    arguments = models.JSONField(default=dict)
    due_at = models.DateTimeField(help_text="No worker may start it earlier. Starting it moves this on.")
    sweep_at = models.DateTimeField(
        null=True, db_index=True, help_text="When the scheduler next queues it. Empty once it is given up."
    )
    attempts = models.PositiveIntegerField(default=0)
    last_error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.id
