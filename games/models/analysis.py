from django.db import models

from games.models.game import Game


class Analysis(models.Model):
    """A hint or a review for one seat, from when it is asked for."""

    class Sort(models.TextChoices):
        HINT = "hint"
        REVIEW = "review"

    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    seat = models.PositiveSmallIntegerField()
    sort = models.CharField(max_length=10, choices=Sort)
    version = models.PositiveIntegerField()
    findings = models.JSONField(null=True, help_text="Empty until a worker is done.")

    class Meta:
        verbose_name_plural = "analyses"
        constraints = [
            models.UniqueConstraint(fields=["game", "seat", "sort", "version"], name="one_analysis_of_a_turn")
        ]

    def __str__(self) -> str:
        return f"{self.sort} of {self.game_id} for seat {self.seat}"
