"""Finding, making, entering and playing tournaments."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.response import Response

from accounts.api.permissions import HasScope
from accounts.refusals import MUTED
from config.core.http.idempotency import idempotent
from config.core.http.openapi import operation, page_of
from config.core.http.pagination import PageQuery
from config.core.http.problems import NOT_FOUND
from config.core.http.serializers import Choices, Nothing, Switch
from config.core.http.views import ApiRequest, ListView
from games import refusals
from games.api import fields, game_shapes
from games.api.base import GamesView
from games.api.tournaments import plans, shapes
from games.db import clubs, tournaments
from games.models import Tournament
from games.services.tournaments import entries, schedule

TOURNAMENT_ID = OpenApiParameter("id", str, OpenApiParameter.PATH, description="The tournament's id.")
tournament_operation = partial(operation, tag="tournaments", parameters=[TOURNAMENT_ID], refuses=[NOT_FOUND])
ENTERING = (
    NOT_FOUND,
    refusals.ADDRESS_NOT_CONFIRMED,
    refusals.PEOPLE_ONLY,
    refusals.BARRED,
    refusals.TOURNAMENT_CLOSED,
)
_FILTERS = {"club": "club", "daily": "club__isnull", "type": "type", "status": "status__in"}


class TournamentView(GamesView):
    permission_classes = [IsAuthenticatedOrReadOnly, HasScope]
    throttle_scope: Any = {"POST": "tournament-changes"}

    @cached_property
    def tournament(self) -> Tournament:
        return tournaments.visible_tournament(self.kwargs["id"], self.request.user)

    def answer(self, tournament: Tournament, status: int = 200) -> Response:
        headers = {"Location": f"/api/v1/tournaments/{tournament.id}"} if status == 201 else None
        return Response(shapes.present([tournament], self.request.user)[0], status, headers=headers)

    def call(self, service: Callable[..., Any]) -> Any:
        """Do something that takes no body."""
        tournament_id = self.tournament.id
        Nothing.from_body(self.request)
        return service(account=self.request.user, tournament_id=tournament_id, now=self.now)


class TournamentsQuery(PageQuery):
    club = fields.club(required=False, help_text="Those of one of your clubs.")
    daily = Switch(required=False, help_text="Only the dailies, or with `false` only your clubs'.")
    type = fields.game_type(required=False)
    status = Choices(Tournament.Status.values, required=False, help_text="Only those with one of these.")


class Tournaments(TournamentView, ListView):
    ordering = ["-created_at", "-id"]

    @cached_property
    def query(self) -> dict[str, Any]:
        return TournamentsQuery.from_query(self.request)

    def get_queryset(self) -> QuerySet[Tournament]:
        if "club" in self.query:
            clubs.membership(self.request.user, self.query["club"])
        elif self.query.get("daily", True):
            # The chore that opens them may be up to a minute away.
            schedule.open_dailies(now=self.now)
        wanted = {lookup: self.query[name] for name, lookup in _FILTERS.items() if name in self.query}
        return tournaments.visible_to(self.request.user).filter(**wanted)

    def present(self, found: list[Tournament]) -> list[shapes.Tournament]:
        return shapes.present(found, self.request.user)

    @tournament_operation(
        "list_tournaments",
        "List tournaments",
        parameters=[],
        query=TournamentsQuery,
        answers={200: page_of(shapes.Tournament)},
    )
    def get(self, request: ApiRequest) -> Response:
        """The dailies and those of your clubs, newest first."""
        return self.page()

    @tournament_operation(
        "create_tournament",
        "Create a tournament",
        parameters=[],
        body=plans.NewTournamentInput,
        answers={201: shapes.Tournament},
        refuses=[NOT_FOUND, refusals.NOT_ORGANISER, MUTED, refusals.TOO_MANY_TOURNAMENTS],
    )
    @idempotent
    def post(self, request: ApiRequest) -> Response:
        """For a club that you organise. A duplicate opens at once. To play in it yourself, enter it."""
        plan = plans.new_tournament(plans.NewTournamentInput.from_body(request), self.now)
        return self.answer(schedule.create(account=request.user, now=self.now, **plan), 201)


class OneTournament(TournamentView):
    @tournament_operation("get_tournament", "Get a tournament", answers={200: shapes.Tournament})
    def get(self, request: ApiRequest, id: str) -> Response:
        """A club's is a 404 to anybody who is not a member."""
        return self.answer(self.tournament)


class Join(TournamentView):
    @tournament_operation(
        "join_tournament",
        "Enter a tournament",
        answers={200: shapes.Tournament},
        refuses=[*ENTERING, refusals.TOURNAMENT_FULL],
    )
    @idempotent
    def post(self, request: ApiRequest, id: str) -> Response:
        """A daily needs a confirmed address. In a Swiss that has started, you play from the next round."""
        return self.answer(self.call(entries.join))


class Withdraw(TournamentView):
    @tournament_operation(
        "withdraw_from_tournament",
        "Withdraw from a tournament",
        answers={200: shapes.Tournament},
        refuses=[NOT_FOUND, refusals.TOURNAMENT_CLOSED],
    )
    @idempotent
    def post(self, request: ApiRequest, id: str) -> Response:
        """You leave your game under way. Your results stay, and you may enter again."""
        return self.answer(self.call(entries.withdraw))


class Play(TournamentView):
    throttle_scope = "new-games"

    @tournament_operation(
        "play_tournament",
        "Play in a tournament",
        answers={200: game_shapes.Game},
        refuses=[*ENTERING, refusals.NOT_ENTERED, refusals.NOTHING_TO_PLAY, refusals.TOO_MANY_GAMES],
    )
    @idempotent
    def post(self, request: ApiRequest, id: str) -> HttpResponse:
        """Your game under way in it, or else your next board."""
        return self.show(self.call(entries.play))


class Close(TournamentView):
    @tournament_operation(
        "close_tournament",
        "Close a tournament",
        answers={200: shapes.Tournament},
        refuses=[NOT_FOUND, refusals.NOT_ORGANISER],
    )
    @idempotent
    def post(self, request: ApiRequest, id: str) -> Response:
        """Games under way are stopped, and count for nothing. It is `closing` while a pacer has yet to finish."""
        return self.answer(self.call(schedule.close))
