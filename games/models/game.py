from typing import TYPE_CHECKING, Any

import msgspec
from django.db import models
from django.utils.functional import cached_property

from accounts.models import Account, new_id
from games import state_formats
from games.catalog import CATALOG
from games.engine.rules import AnyRules
from games.records import Practice

if TYPE_CHECKING:
    from games.models.seat import Seat


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Visibility(models.TextChoices):
    PRIVATE = "private"
    PUBLIC = "public"


class Game(models.Model):
    """JSON is kept as text, so that a move hands it to msgspec, or to the client, with no step between."""

    id = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)
    type = models.CharField(max_length=50)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    options_json = models.TextField()
    seconds_per_turn = models.PositiveIntegerField(null=True)
    practice = models.BooleanField(default=False)
    practice_json = models.TextField(default="{}")
    secret = models.CharField(max_length=64)
    host = models.PositiveSmallIntegerField(null=True, help_text="A seat's number.")

    state_json = models.TextField(blank=True)
    state_format = models.PositiveSmallIntegerField(default=state_formats.CURRENT)
    result_json = models.TextField(default="null")
    forfeited = models.JSONField(default=list, help_text="The seats whose absence stopped the game.")
    version = models.PositiveIntegerField(default=0, help_text="Moves made.")
    seq = models.PositiveIntegerField(default=0, help_text="Events told.")
    revision = models.PositiveIntegerField(default=0, help_text="Changes of any kind, to it or to a seat.")
    turn = models.PositiveSmallIntegerField(null=True)

    waiting_since = models.DateTimeField(help_text="When the present wait, for a move or for players, began.")
    grace_seconds = models.PositiveIntegerField(default=0, help_text="Added to this turn for being away.")
    reminded_at = models.DateTimeField(null=True)
    fill_at = models.DateTimeField(null=True, help_text="When AI players take the open seats.")
    wake_at = models.DateTimeField(null=True, help_text="When the scheduler next has a worker look at it.")
    failures = models.PositiveIntegerField(default=0, help_text="Times in a row that a worker failed on it.")
    last_error = models.TextField(blank=True)

    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+", db_index=False)
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["wake_at"], name="games_to_wake", condition=models.Q(wake_at__isnull=False)),
            models.Index(
                fields=["status", "-created_at", "-id"], name="lobby", condition=models.Q(visibility="public")
            ),
            models.Index(
                fields=["-created_at", "-id"], name="public_games", condition=models.Q(visibility="public")
            ),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def rules(self) -> AnyRules:
        return CATALOG[self.type].rules

    @cached_property
    def options(self) -> Any:
        return msgspec.json.decode(self.options_json, type=self.rules.options_type)

    @cached_property
    def state(self) -> Any:
        """None until the cards are dealt."""
        return state_formats.load(self.rules, self.state_json, self.state_format) if self.state_json else None

    @cached_property
    def script(self) -> Practice:
        return Practice.load(self.rules, self.practice_json)

    @cached_property
    def seats(self) -> list["Seat"]:
        return list(self.seat_set.select_related("account").order_by("number"))

    @property
    def people(self) -> list["Seat"]:
        return [seat for seat in self.seats if seat.is_person]

    @property
    def has_ended(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def is_open(self) -> bool:
        """Whoever has its id may look at it."""
        return self.visibility == Visibility.PUBLIC or self.status == Status.WAITING

    def seat_of(self, account: Account | None) -> "Seat | None":
        """The seat that this person has taken. An invitation is not a seat yet."""
        for seat in self.seats:
            if account and seat.account_id == account.id and seat.is_person:
                return seat
        return None

    def opponents_of(self, seat: "Seat") -> list["Seat"]:
        team = next(team for team in self.rules.teams(len(self.seats)) if seat.number in team)
        return [other for other in self.seats if other.number not in team]

    def is_visible_to(self, account: Account | None) -> bool:
        # Somebody who was invited to a game that was then cancelled may see that it was.
        return self.is_open or any(account and seat.account_id == account.id for seat in self.seats)
