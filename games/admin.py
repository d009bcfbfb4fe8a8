"""Games, for an operator who may be playing in one. Fields are named one by one, and none holds a card."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html_join

from accounts.admin_base import GuardedAdmin
from games.models import Game


class Stuck(admin.SimpleListFilter):
    title = parameter_name = "stuck"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Its next step keeps failing")]

    def queryset(self, request: HttpRequest, games: QuerySet[Game]) -> QuerySet[Game]:
        return games.filter(wake_at__isnull=False, failures__gt=0) if self.value() else games


@admin.register(Game)
class GameAdmin(GuardedAdmin[Game]):
    list_display = ("id", "type", "status", "version", "waiting_since", "failures", "last_error")
    fields = (
        *list_display,
        *("players", "turn", "visibility", "practice", "options_json", "seconds_per_turn", "result_json"),
        *("wake_at", "created_at", "started_at", "ended_at"),
    )
    list_filter = (Stuck, "status", "type")
    search_fields = ("id__exact", "seat__account__username__exact")
    search_help_text = "A game's id, or a player's exact name."
    ordering = ("-created_at",)
    actions = ("retry",)

    def players(self, game: Game) -> str:
        seats = ((seat.number, seat.name or "nobody", seat.kind) for seat in game.seats)
        return format_html_join("", "<div>Seat {}: {} ({})</div>", seats)

    @admin.action(description="Have a worker look at the selected games now", permissions=["operate"])
    def retry(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        count = games.filter(wake_at__isnull=False).update(wake_at=timezone.now())
        self.message_user(request, f"Games that a worker will look at: {count}.")
