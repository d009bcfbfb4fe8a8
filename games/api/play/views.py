"""Looking at a game, and moving in it."""

from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request

from accounts.api.permissions import HasScope
from config.core import limits
from config.core.db import sql
from config.core.http import compression, problems
from config.core.http.addresses import caller_of
from config.core.http.openapi import operation
from config.core.http.parsers import read_body
from config.core.http.responses import answer, no_content
from config.core.http.serializers import Input, query_of
from config.core.http.views import ApiRequest
from games import refusals
from games.api import fields, game_shapes, snapshots
from games.api.base import GAME_ID, SEATED, BusyView
from games.api.live.open_requests import credential_of, keep_open
from games.db import notices, queries, store
from games.db.events import Entry
from games.engine.parser import read_move
from games.live.games import CAN_WAIT, WAITED, TurnPoll
from games.models import Game, Seat, deadlines
from games.services.play import moves

IF_NONE_MATCH = OpenApiParameter(
    "If-None-Match", str, OpenApiParameter.HEADER, description="The `ETag` of the picture that you have."
)
_PLAIN_WAITS = {f"wait={seconds}": seconds for seconds in range(limits.LONGEST_WAIT_SECONDS + 1)}
REVALIDATE = {
    "Cache-Control": "private, no-cache",
    "Vary": "Authorization, Accept-Encoding, Accept-Language, origin",
}


class MoveInput(Input):
    """A move, and the version of the game that it answers."""

    version = serializers.IntegerField(min_value=0, max_value=fields.LARGEST_NUMBER)
    move = fields.MoveField()


class MoveQuery(Input):
    wait = serializers.FloatField(
        min_value=0,
        max_value=limits.LONGEST_WAIT_SECONDS,
        required=False,
        help_text="Wait up to this many seconds for your next turn or the game's end, and add `events`.",
    )


class OneGame(BusyView):
    # Lean, because polling clients ask for this most, and DRF's request and response add a fifth to its CPU time.
    permission_classes = [IsAuthenticatedOrReadOnly, HasScope]

    def query_for(self, game_id: str) -> sql.Query:
        self.held = self.request.META.get("HTTP_IF_NONE_MATCH", "")
        return store.revision_query(game_id) if self.held else store.game_query(game_id)

    @operation(
        "get_game",
        "Look at a game",
        tag="games",
        parameters=[*GAME_ID, IF_NONE_MATCH],
        answers={200: game_shapes.Game, 304: None},
        refuses=[problems.NOT_FOUND],
    )
    def get(self, request: ApiRequest, id: str) -> HttpResponse:
        """As your seat sees it, or as a watcher does. A private game that has started is for its players alone."""
        # Whoever holds a revision's tag was allowed to see it, so the rest of the game need not be read.
        for row in self.first_query.rows() if self.held else ():
            if (etag := self.etag(id, row[0])) in self.held:
                return no_content(304, {"ETag": etag, **REVALIDATE})
        game, viewer = self.game(id) if self.held else self.first_game(), request.user
        response = self.show(game)
        if viewer and not (game.place_of(viewer) or game.club_for(viewer)):
            # All watchers have one tag, so that a crowd of them can share an answer.
            response["ETag"] = snapshots.etag(id, snapshots.edition(game, None), None, self.language)
        if (
            response["ETag"] in self.held
        ):  # A watcher's, or a club's game, whose tag depends on who is a member.
            return no_content(304, {"ETag": response["ETag"], **REVALIDATE})
        for name, value in REVALIDATE.items():
            response[name] = value
        return response


class Moves(BusyView):
    # Lean, because a move's CPU time sets how many games a server holds, and DRF's wrappers add about 5% to it.
    @operation(
        "make_move",
        "Make a move",
        tag="games",
        parameters=GAME_ID,
        query=MoveQuery,
        body=MoveInput,
        answers={200: game_shapes.Game},
        refuses=[
            *SEATED,
            refusals.STALE_VERSION,
            refusals.GAME_NOT_PLAYING,
            refusals.NOT_YOUR_TURN,
            *refusals.BROKEN_RULES.values(),
        ],
    )
    def post(self, request: ApiRequest, id: str) -> HttpResponse:
        """Send one of `you.legal_moves`, with the `version` that you saw.

        The answer comes once the move is stored. If none comes, send the same request again: the move is never
        played twice. Moving clears your away notice, and takes your seat back from a stand-in.

        With `wait`, the move is stored at once and only the answer waits. It can come early, as when the server
        stops, so go by the game in it.
        """
        account, game = request.user, self.first_game()
        seat = queries.own_seat(game, account)
        if waited := request.META.get(WAITED):
            return self.show_with(seat, game, _complete(game, waited.entries))
        wait, body = _wait_of(request), _move_body(request)
        version, move = body["version"], read_move(game.rules, game.options, body["move"])
        if wait is None:
            return self.show(moves.make_move(game, self.now, account=account, version=version, move=move))
        with notices.held_back() as unsent:
            told: list[Entry] = []
            game = moves.make_move(game, self.now, account=account, version=version, move=move, told=told)
            told = _complete(game, told or list(filter(None, [queries.move_entry(game, version)])))
            is_awaited = game.turn == seat.number and not deadlines.machine_is_to_move(game)
            if wait and CAN_WAIT in request.META and not (is_awaited or game.has_ended):
                caller, show = caller_of(request), partial(self.show_later, seat)
                poll = TurnPoll(game, seat.number, caller, credential_of(request), told, wait, show)
                # The move is stored, so a caller with too many open requests is answered now and not refused.
                with suppress(problems.Refusal):
                    headers_only = keep_open(answer(None), poll)
                    if len(game.people) == len(unsent) == 1 and not (game.is_open or game.club_id):
                        poll.unsent = [unsent.pop()]
                    return headers_only
            return self.show_with(seat, game, told)

    def show_with(self, seat: Seat, game: Game, entries: list[Entry]) -> HttpResponse:
        last = _last_shown(game, entries)
        return self.show(
            game, events=[msgspec.Raw(e.json_for(seat.number)) for e in entries if e.seq <= last]
        )

    def show_later(self, seat: Seat, game: Game, entries: list[Entry]) -> HttpResponse:
        """On the event loop, when the middleware is long done."""
        with translation.override(self.language):
            response = self.show_with(seat, game, entries)
        compression.compress_if_taken(self.request, response)
        return response


def _last_shown(game: Game, entries: list[Entry]) -> int:
    return min(game.last_seq(linger=False), entries[0].seq + limits.LARGEST_EVENT_PAGE - 1)


def _complete(game: Game, known: list[Entry]) -> list[Entry]:
    """`known` starts at the move's event. Whatever it lacks is read."""
    return known + queries.entries_after(game.id, known[-1].seq, _last_shown(game, known) - known[-1].seq)


def _wait_of(request: Request) -> float | None:
    """Other parts of the query have always been ignored. The serializer is spared as for the body."""
    query = request.META.get("QUERY_STRING", "")
    if query in _PLAIN_WAITS or not query:
        return _PLAIN_WAITS.get(query)
    return MoveQuery.read({"wait": query_of(request)["wait"]}).get("wait") if "wait" in request.GET else None


def _move_body(request: Request) -> dict[str, Any]:
    """Building a serializer costs a tenth of a move, so it is left to the bodies that need its help."""
    body = read_body(request)
    is_plain = type(body) is dict and len(body) == 2 and "move" in body and type(body.get("version")) is int
    return body if is_plain and 0 <= body["version"] <= fields.LARGEST_NUMBER else MoveInput.read(body)
