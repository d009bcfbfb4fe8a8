from django.db import models

from accounts.models import Account
from config.core.models import new_id
from games.models import Club


class Rivalry(models.Model):
    """A running count of a player's games on the other side from one opponent, in one club."""

    club = models.CharField(max_length=24)
    account = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    type = models.CharField(max_length=50, help_text="A game type, or “all”.")
    opponent = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    games = models.IntegerField()
    won = models.IntegerField(help_text="The player won, and the opponent did not.")
    lost = models.IntegerField(help_text="The other way round.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["account", "club", "type", "opponent"], name="one_rivalry")
        ]
        indexes = [
            models.Index(fields=["account", "club", "type", "-games", "opponent"], name="rivals_in_order")
        ]

    def __str__(self) -> str:
        return f"{self.account_id} against {self.opponent_id}"


class Publication(models.Model):
    """The one board that a club shows to the world. Its address has a key of its own, and not the club's id."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")
    key = models.CharField(max_length=24, unique=True, default=new_id)
    month = models.CharField(max_length=10, help_text="A month, “current” or “all-time”.")
    type = models.CharField(max_length=50)
    pool = models.CharField(max_length=10)

    def __str__(self) -> str:
        return self.club_id
