from typing import Any

import msgspec
from django.db import models
from django.utils.translation import gettext

from accounts.models import Account
from config.core.models import new_id
from games.catalog import CATALOG
from games.engine.rules import AnyRules
from games.models.club import Club
from games.models.game import Game


class Tournament(models.Model):
    """A club's tournament, or one of the site's dailies. Whoever changes it locks its row first."""

    class Format(models.TextChoices):
        DUPLICATE = "duplicate"
        SWISS = "swiss"

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        CLOSING = "closing"
        FINISHED = "finished"

    id = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="tournaments")
    day = models.DateField(null=True, help_text="Of a daily.")
    name = models.TextField(blank=True)
    type = models.CharField(max_length=50)
    format = models.CharField(max_length=10, choices=Format)
    status = models.CharField(max_length=10, choices=Status)
    options_json = models.TextField()
    secret = models.CharField(max_length=64)
    length = models.PositiveSmallIntegerField(help_text="Its boards or rounds.")
    entrant_count = models.PositiveIntegerField(default=0)

    seconds_per_turn = models.PositiveIntegerField(null=True)
    seconds_per_round = models.PositiveIntegerField(null=True)
    days_between_rounds = models.PositiveSmallIntegerField(null=True)
    round = models.PositiveSmallIntegerField(default=0, help_text="The last that started.")
    round_ends_at = models.DateTimeField(null=True, help_text="Empty unless a round is being played.")

    created_at = models.DateTimeField()
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(null=True, help_text="When play stops, or stopped.")
    settled = models.BooleanField(default=False, help_text="It has finished, and every entrant was told.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "type"], name="one_daily_of_each_type")]
        indexes = [
            models.Index(fields=["id"], name="unsettled_tournaments", condition=models.Q(settled=False))
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def rules(self) -> AnyRules:
        return CATALOG[self.type].rules

    @property
    def options(self) -> Any:
        return msgspec.json.decode(self.options_json, type=self.rules.options_type)

    @property
    def title(self) -> str:
        """A daily's is in the active language."""
        if self.day is None:
            return self.name
        return gettext("Daily %(game)s, %(day)s") % {"game": self.rules.name.render(gettext), "day": self.day}

    @property
    def is_swiss(self) -> bool:
        return self.format == self.Format.SWISS

    @property
    def has_closed(self) -> bool:
        """No entrant's move counts any more, so nothing need be hidden. A pacer may still be playing."""
        return self.status in (self.Status.CLOSING, self.Status.FINISHED)

    @property
    def has_finished(self) -> bool:
        return self.status == self.Status.FINISHED


class Entrant(models.Model):
    """A row of the standings. `games.services.tournaments.standings` keeps its figures."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    account = models.ForeignKey(Account, models.CASCADE, related_name="+", db_index=False)
    joined_at = models.DateTimeField()
    withdrawn = models.BooleanField(default=False)
    excluded = models.BooleanField(
        default=False, db_default=False, help_text="From a daily's standings: barred or suspended."
    )
    missed_rounds = models.PositiveSmallIntegerField(default=0, help_text="In a row.")
    told = models.BooleanField(default=False, help_text="Of the close, which also unseals their boards.")

    score = models.FloatField(default=0)
    played = models.PositiveSmallIntegerField(default=0)
    rank = models.PositiveIntegerField()
    place = models.PositiveIntegerField(help_text="As `rank`, but level entrants follow one another.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "tournament"], name="one_entry_each")]
        indexes = [models.Index(fields=["tournament", "place", "id"], name="tournament_standings")]

    def __str__(self) -> str:
        return f"{self.account_id} in {self.tournament_id}"


class Appearance(models.Model):
    """An entrant's or a pacer's game on one board, or in one round."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="appearances", db_index=False)
    entrant = models.ForeignKey(
        Entrant, models.CASCADE, null=True, related_name="appearances", db_index=False
    )
    pacer = models.CharField(max_length=30, blank=True, help_text="The character, where there is no entrant.")
    number = models.PositiveSmallIntegerField(help_text="Of the board or the round, from 1.")
    table = models.PositiveSmallIntegerField(null=True, help_text="In a round, from 1.")
    game = models.ForeignKey(Game, models.CASCADE, related_name="appearances")
    seat = models.PositiveSmallIntegerField()
    result = models.IntegerField(null=True, help_text="A board's margin, or 1 for a win and 0 for none.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant", "number"], name="one_appearance_each")]
        indexes = [models.Index(fields=["tournament", "number", "-result", "id"], name="tournament_results")]

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.seat}"
