"""Questions about games."""

from typing import Any

from django.db.models import F, Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Account
from config.core.db import sql
from config.core.http import problems
from games import refusals
from games.db import archives, store, talk, tournaments
from games.db.events import Entry
from games.engine import records
from games.engine.values import Move, Setup
from games.models import Event, Game, Kind, Seat, Status, Visibility, Webhook

_ENTRIES_AFTER = f"""
    SELECT {", ".join(Entry._fields)} FROM games_event WHERE game_id = %s AND seq > %s ORDER BY seq LIMIT %s
"""


def visible_game(which: str | sql.Query, viewer: Account | None) -> Game:
    game = store.read(which)
    if game is None or not (game.is_visible_to(viewer) or tournaments.shows(game, viewer)):
        raise problems.NOT_FOUND()
    return game


def own_seat(game: Game, account: Account) -> Seat:
    if seat := game.seat_of(account):
        return seat
    raise refusals.NOT_SEATED() if game.is_visible_to(account) else problems.NOT_FOUND()


def with_seats(games: QuerySet[Game]) -> QuerySet[Game]:
    seats = Seat.objects.select_related("account").order_by("number")
    prefetch: Any = Prefetch("seat_set", seats, to_attr="seats")
    return games.defer("practice_json", "archive").prefetch_related(prefetch)


def public_games() -> QuerySet[Game]:
    return Game.objects.filter(visibility=Visibility.PUBLIC)


def stuck(games: QuerySet[Game]) -> QuerySet[Game]:
    """An attempt counts as a failure from its start, but a first one that is under way is no cause for alarm."""
    return games.filter(wake_at__isnull=False, failures__gt=0).exclude(failures=1, leased_until__isnull=False)


def games_of(account: Account) -> QuerySet[Game]:
    return Game.objects.filter(seat__account=account, seat__kind=Kind.HUMAN)


def games_for(
    account: Account, *, mine: bool = False, my_turn: bool = False, invited: bool = False
) -> QuerySet[Game]:
    """`my_turn` narrows the games in which they sit, and `invited` adds those that keep a seat for them."""
    seats = Q(seat__kind=Kind.HUMAN) if mine else Q()
    if my_turn:
        seats = Q(seat__live=True, seat__stand_in=False, seat__number=F("turn"))
    if invited:
        seats |= Q(seat__live=True, seat__kind=Kind.INVITE)
    return Game.objects.filter(seats, seat__account=account)


def games_waiting_on(account: Account) -> QuerySet[Game]:
    return games_for(account, my_turn=True)


def invitations_of(account: Account) -> QuerySet[Game]:
    return games_for(account, invited=True)


def live_seats_of(account: Account) -> QuerySet[Seat]:
    return Seat.objects.filter(account=account, live=True)


def webhooks_of(account: Account) -> QuerySet[Webhook]:
    found = Webhook.objects.filter(account=account).select_related("app").order_by("created_at", "id")
    return found.filter(app_id=account.app_id) if account.app_id else found


def entries(events: QuerySet[Event]) -> list[Entry]:
    return with_names([Entry(*row) for row in events.values_list(*Entry._fields)])


def with_names(found: list[Entry]) -> list[Entry]:
    """Each player is named as they are now. So a new name shows at once, and an archive need hold none."""
    named = {entry.named for entry in found if entry.named}
    if not named:
        return found
    accounts = Account.objects.filter(id__in=named).values_list("id", "username", "deleted_at")
    names = {id: {"name": name} | ({"deleted": True} if deleted else {}) for id, name, deleted in accounts}
    return [entry.with_fields(names[entry.named]) if entry.named else entry for entry in found]


def archived_entries(game_id: str) -> list[Entry]:
    """Ask after reading the rows: archiving deletes them in the commit that stores these."""
    archive = Game.objects.filter(id=game_id).values_list("archive", flat=True).first()
    return archives.unpack(archive) if archive else []


def entries_after(game_id: str, after: int, limit: int) -> list[Entry]:
    """Whoever waits on a game asks this after every move. The ORM costs four times as much."""
    if limit <= 0:
        return []
    rows = with_names([Entry(*row) for row in sql.rows(_ENTRIES_AFTER, [game_id, after, limit])])
    if not (rows and rows[0].seq == after + 1):
        older = with_names(archived_entries(game_id)[after : after + limit])
        rows = [*older, *(row for row in rows if row.seq > after + len(older))][:limit]
    return talk.with_messages(game_id, rows)


def move_entries(game: Game, until: int | None = None) -> list[Entry]:
    rows = entries(Event.objects.filter(game=game, mover__isnull=False).order_by("seq")[:until])
    return rows if rows or not game.has_ended else moves_among(archived_entries(game.id))[:until]


def moves_among(found: list[Entry]) -> list[Entry]:
    return [entry for entry in found if entry.mover is not None]


def latest_move_entries(game: Game, limit: int) -> list[Entry]:
    """Newest first."""
    return entries(Event.objects.filter(game=game, mover__isnull=False).order_by("-seq")[:limit])


def move_entry(game: Game, version: int) -> Entry | None:
    """The move that was made at this version."""
    found = Event.objects.filter(game=game, seq__gt=version, version=version + 1, mover__isnull=False)
    return next(iter(entries(found.order_by("seq")[:1]) or move_entries(game)[version:]), None)


def last_move_entry(game: Game, seat: Seat) -> Entry | None:
    return next(iter(entries(Event.objects.filter(game=game, mover=seat.number).order_by("-seq")[:1])), None)


def move_in(game: Game, entry: Entry) -> Move:
    """The whole move, secrets included."""
    return records.as_move(game.rules, entry.seen_by(entry.mover)["move"])


def setup_of(game: Game) -> Setup[Any]:
    return records.setup_of(game.options, game.secret, [seat.cut for seat in game.seats], game.script)


def history(game: Game, until: int | None = None) -> tuple[list[Entry], list[Any]]:
    """Every move, and the state at every version."""
    made = move_entries(game, until)
    return made, list(records.positions(game.rules, setup_of(game), (move_in(game, entry) for entry in made)))


def require_finished(game: Game) -> None:
    if game.status != Status.FINISHED:
        raise refusals.GAME_NOT_FINISHED()
    if tournaments.hides(game):
        raise refusals.GAME_NOT_FINISHED(_("This board stays hidden until its tournament has finished."))


def offers_hints(game: Game, seat: Seat) -> bool:
    counts = seat.count_in_stats or seat.rated or game.club_id or game.board
    return bool(game.practice) or (len(game.people) == 1 and not counts)
