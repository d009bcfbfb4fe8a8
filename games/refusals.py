"""The error codes of games."""

from django.utils.translation import gettext_noop as _

from config.core.http.problems import KINDS, Kind
from games.catalog import CATALOG

NOT_SEATED = Kind(403, "not-seated", _("You have no seat in this game."))
NOT_HOST = Kind(403, "not-host", _("Only the host of this table can do that."))
BLOCKED = Kind(403, "blocked", _("You cannot play with this player."))
PEOPLE_ONLY = Kind(403, "people-only", _("A bot cannot sit at a table that quick match gave to a person."))
ANALYSIS_FAILED = Kind(409, "analysis-failed", _("The server could not work this out. Ask for it again."))
HINTS_NOT_OFFERED = Kind(
    403,
    "hints-not-offered",
    _("Hints are for practice games, and for games against the AI that are neither counted nor rated."),
)

SEAT_TAKEN = Kind(409, "seat-taken", _("That seat is taken."))
ALREADY_SEATED = Kind(409, "already-seated", _("That player already has a seat or an invitation here."))
NOT_INVITED = Kind(409, "not-invited", _("You have no invitation to this game."))
GAME_NOT_WAITING = Kind(409, "game-not-waiting", _("This game is no longer waiting for players."))
GAME_NOT_PLAYING = Kind(409, "game-not-playing", _("This game is not being played."))
GAME_NOT_FINISHED = Kind(409, "game-not-finished", _("This game has not finished."))
STALE_VERSION = Kind(409, "stale-version", _("The game has moved on. Look at it again before you move."))
NOT_YOUR_TURN = Kind(409, "not-your-turn", _("It is not your turn."))
SETTING_LOCKED = Kind(409, "setting-locked", _("Whether this game counts for you can no longer be changed."))
CUT_NOT_ALLOWED = Kind(409, "cut-not-allowed", _("A practice game with scripted moves cannot be cut."))
TOO_SOON = Kind(409, "too-soon", _("Nobody has kept this table waiting long enough to be replaced."))
TOO_MANY_GAMES = Kind(409, "too-many-games", _("You have too many open games. Finish or leave some first."))
TOO_MANY_BLOCKS = Kind(409, "too-many-blocks", _("You have blocked too many players. Unblock some first."))

NOT_ORGANISER = Kind(403, "not-organiser", _("Only an organiser of this club can do that."))
LAST_ORGANISER = Kind(
    409, "last-organiser", _("A club needs an organiser. Appoint another first, or delete it.")
)
CLUB_FULL = Kind(409, "club-full", _("This club has as many members as a club may."))
TOO_MANY_CLUBS = Kind(409, "too-many-clubs", _("You are in too many clubs. Leave one first."))

TOO_MANY_FRIENDS = Kind(409, "too-many-friends", _("You follow too many players. Unfollow some first."))
TOO_MANY_MESSAGES = Kind(409, "too-many-messages", _("You have sent as many messages as one table allows."))

INVALID_TICKET = Kind(401, "invalid-ticket", _("This ticket is wrong or has expired. Ask for another."))
TOO_MANY_STREAMS = Kind(429, "too-many-streams", _("You have too many open streams. Close some first."))

ADDRESS_NOT_CONFIRMED = Kind(403, "address-not-confirmed", _("Confirm your email address first."))
BARRED = Kind(403, "barred", _("You are barred from the boards, and so from the daily tournaments."))
NOT_RANKED = Kind(404, "not-ranked", _("That player is not on this board."))
NOT_ENTERED = Kind(409, "not-entered", _("Enter this tournament first."))
NOTHING_TO_PLAY = Kind(409, "nothing-to-play", _("You have played every board."))
TOURNAMENT_CLOSED = Kind(409, "tournament-closed", _("This tournament has closed."))
TOURNAMENT_FULL = Kind(409, "tournament-full", _("This tournament has no room for another entrant."))
TOURNAMENT_NOT_FINISHED = Kind(409, "tournament-not-finished", _("This tournament has not finished."))
TOO_MANY_TOURNAMENTS = Kind(
    409, "too-many-tournaments", _("This club has too many open tournaments. Close one first.")
)

TOO_MANY_WEBHOOKS = Kind(409, "too-many-webhooks", _("You have too many webhooks. Delete one first."))
TOO_MANY_DEVICES = Kind(409, "too-many-devices", _("You have too many devices. Delete one first."))
WEBHOOK_DISABLED = Kind(409, "webhook-disabled", _("This webhook is disabled. Enable it first."))
WEBHOOK_SUSPENDED = Kind(
    403, "webhook-suspended", _("The operator of this server has suspended this webhook.")
)

BROKEN_RULES = {
    code: KINDS.get(code) or Kind(422, code, line)
    for game in CATALOG.values()
    for code, line in game.rules.refusals.items()
}
