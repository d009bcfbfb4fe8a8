from django.db import models

from accounts.models import Account, Settings
from games.engine import characters
from games.models.game import Game


class Kind(models.TextChoices):
    HUMAN = "human"
    AI = "ai"
    OPEN = "open"
    INVITE = "invite"


class Outcome(models.TextChoices):
    """How a finished game counts for a seat. It can differ from the result: a stand-in's win is nobody's."""

    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


class Seat(Settings):
    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    number = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.OPEN)
    account = models.ForeignKey(Account, models.PROTECT, null=True, db_index=False)
    character = models.CharField(max_length=30, blank=True)
    cut = models.TextField(blank=True)

    stand_in = models.BooleanField(default=False, help_text="An AI keeps the seat until it is reclaimed.")
    left = models.BooleanField(default=False)
    timeouts = models.PositiveIntegerField(default=0, help_text="In a row.")
    stand_in_moves = models.PositiveIntegerField(default=0, help_text="Unforced ones only.")
    grace_used_seconds = models.PositiveIntegerField(default=0)
    emailed_version = models.PositiveIntegerField(null=True, help_text="The turn of the last turn email.")

    hinted = models.BooleanField(default=False)
    rated = models.BooleanField(default=False, help_text="Fixed at the first deal.")
    against_people = models.BooleanField(default=False, help_text="A registered opponent, at the first deal.")
    live = models.BooleanField(default=True, help_text="The game has not ended.")
    outcome = models.CharField(
        max_length=10,
        choices=Outcome,
        blank=True,
        help_text="Empty if the game does not count for this seat.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_seat_of_each_number"),
            models.UniqueConstraint(fields=["account", "game"], name="one_seat_for_each_person"),
        ]
        indexes = [models.Index(fields=["account"], name="live_seats", condition=models.Q(live=True))]

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.number}"

    @property
    def is_person(self) -> bool:
        return self.kind == Kind.HUMAN

    @property
    def is_free(self) -> bool:
        """Open, or kept for somebody who has not come yet."""
        return self.kind in (Kind.OPEN, Kind.INVITE)

    @property
    def person(self) -> Account:
        # A move asks a dozen times, and Django's descriptor takes three calls to reach this cache.
        person = self._state.fields_cache.get("account") or self.account
        assert person is not None
        return person

    @property
    def name(self) -> str | None:
        if self.character:
            return characters.BY_SLUG[self.character].name
        return self.person.username if self.account_id else None
