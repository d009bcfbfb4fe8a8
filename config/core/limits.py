"""Every limit that a client can meet, in one place."""

from datetime import timedelta
from typing import NamedTuple

# Requests
BODY_BYTES = 1024 * 1024
HEAD_BYTES = 64 * 1024
STALLED_CONNECTION = timedelta(seconds=80)
NESTING = 16
ERRORS_LISTED = 20
PAGE_SIZE = 50
LARGEST_PAGE = 200
LARGEST_EVENT_PAGE = 1000
LONGEST_WAIT_SECONDS = 30
# Waiting for a thread, in one web process. Past either, the answer is a 503.
QUEUED_REQUESTS = 500
LONGEST_QUEUE_SECONDS = 30

# Live updates. Streams and long polls count together, in each web process.
STREAMS = 1000
STREAMS_IN_A_PROCESS = 20_000
STREAM_TICKET_LIFETIME = timedelta(minutes=5)
UPDATES_KEPT = 5000
UNREAD_UPDATES_LIFETIME = timedelta(days=2)

# Webhooks. The player's own are counted apart from each app's.
WEBHOOKS = 10
WEBHOOK_URL_LENGTH = 2000
WEBHOOK_EVENTS = 20
WEBHOOK_BACKLOG = 1000
APP_WEBHOOK_BACKLOG = 10_000
# For one account in one worker, so that somebody's slow server cannot take every thread.
WEBHOOK_CALLS_AT_ONCE = 3
WEBHOOK_TIMEOUT = timedelta(seconds=20)
WEBHOOK_FAILING_TIME = timedelta(days=5)
WEBHOOK_LOG_LIFETIME = timedelta(days=7)

# Push. Its calls have the webhooks' timeout, and count among their calls at once.
DEVICES = 20
DEVICE_ADDRESS_LENGTH = 4096
PUSH_KEY_LENGTH = 4000
PUSH_RETRY_TIME = timedelta(days=1)

# Games
OPEN_GAMES = 500
BLOCKS = 1000
REPORT_REASON_LENGTH = 200
REPORT_TEXT_LENGTH = 5000
GUEST_GAMES_AT_A_TIME = 100
CUT_LENGTH = 200
PRACTICE_DEALS = 200
PRACTICE_MOVES = 10_000
PRACTICE_SCORE = 100_000

# Clubs
CLUBS = 50
CLUB_MEMBERS = 2000
CLUB_TABLES = 500
TITLE_LENGTH = 100

# Talk and friends
MESSAGE_LENGTH = 1000
# Of one author
MESSAGES_AT_A_TABLE = 1000
FRIENDS = 1000
SEARCH_LENGTH = 500

# Clocks and absence
SHORTEST_CLOCK = timedelta(seconds=5)
LONGEST_CLOCK = timedelta(days=14)
SLOW_CLOCK = timedelta(hours=1)
TIMEOUTS_IN_A_ROW = 3
SILENCE_BEFORE_HAND_OVER = timedelta(days=14)
SILENCE_BEFORE_WARNING = timedelta(days=23)
SILENCE_ON_A_RATING_BOARD = timedelta(days=7)
SILENCE_BEFORE_FORFEIT = timedelta(days=30)
# A server that was down on the day for the warning does not end the game as soon as it has sent it.
LEAST_WARNING_OF_FORFEIT = timedelta(days=3)
AWAY_TIME_IN_A_GAME = timedelta(days=30)
WAITING_FOR_PLAYERS = timedelta(days=14)
WAITING_WHILE_EMPTY = timedelta(hours=1)
# Quick match takes somebody who sat down this recently to be there still.
STILL_AT_THE_TABLE = timedelta(minutes=2)
LONGEST_FORCED_MOVE = timedelta(minutes=1)
# After an invitation that came to nothing, the same person's next ones are not emailed for this long.
QUIET_AFTER_AN_INVITATION = timedelta(days=1)

# Tournaments
OPEN_TOURNAMENTS = 50
TOURNAMENT_BOARDS = 32
SWISS_ROUNDS = 20
SWISS_ENTRANTS = 256
MISSED_ROUNDS = 2
SHORTEST_ROUND = timedelta(minutes=1)
LONGEST_ROUND = timedelta(days=90)
FURTHEST_TOURNAMENT = timedelta(days=366)
WAIT_FOR_A_FIRST_ENTRANT = timedelta(hours=1)
LONGEST_CLOSING = timedelta(hours=1)
# With more entrants times boards than this, the standings lag by up to the delay.
LIVE_RESULTS = 2000
STANDINGS_DELAY = timedelta(minutes=1)

# Accounts
USERNAME_LENGTH = 40
# A name that is looked up is measured before it is tidied.
TYPED_NAME_LENGTH = 200
INVITED_NAME_LENGTH = 100
EMAIL_LENGTH = 254
ACCOUNTS_IN_A_RESET = 10
ACCOUNTS_IN_A_SIGN_IN = 5
SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 1024
LONGEST_ABSENCE = timedelta(days=366)
AWAY_NOTE_LENGTH = 500
TOKENS = 200
APPS = 20
APP_NAME_LENGTH = 60
APP_LINK_LENGTH = 500
APP_OFFER_LIFETIME = timedelta(days=14)
REDIRECT_URIS = 10
CODE_CHALLENGE_LENGTH = 128
IDLE_GUEST_LIFETIME = timedelta(days=90)
CONFIRMATION_LINK_LIFETIME = timedelta(days=30)
RESET_LINK_LIFETIME = timedelta(hours=2)
UNDO_LINK_LIFETIME = timedelta(days=14)
IDLE_COOKIE_LIFETIME = timedelta(days=400)
APP_TOKEN_LIFETIME = timedelta(hours=8)
IDLE_REFRESH_TOKEN_LIFETIME = timedelta(days=180)
AUTHORIZATION_CODE_LIFETIME = timedelta(minutes=5)
TOKEN_EXCHANGE_RETRY = timedelta(minutes=2)
IDEMPOTENCY_KEY_LENGTH = 255
IDEMPOTENCY_KEY_LIFETIME = timedelta(hours=24)


class Rate(NamedTuple):
    """So many in a window. The name is the one in the `RateLimit` header."""

    name: str
    quota: int
    seconds: int


# For an account, or for the client's address when there is no token
REQUESTS = Rate("requests", 90_000, 60)
NEW_GAMES = Rate("new-games", 1200, 60)
ANALYSES = Rate("analyses", 300, 60)
INVITATIONS = Rate("invitations", 100, 3600)
REPORTS = Rate("reports", 30, 3600)
CLUB_CHANGES = Rate("club-changes", 120, 60)
MESSAGES = Rate("messages", 60, 60)
SEARCHES = Rate("searches", 300, 60)
TOURNAMENT_CHANGES = Rate("tournament-changes", 120, 60)
EXPORTS = Rate("exports", 10, 600)
BOARD_EXPORTS = Rate("board-exports", 30, 60)
ACCOUNT_CHANGES = Rate("account-changes", 120, 60)
WEBHOOK_CHANGES = Rate("webhook-changes", 60, 60)
DEVICE_CHANGES = Rate("device-changes", 60, 60)
ACCOUNT_MAIL = Rate("account-mail", 10, 600)
# For the client's address
SIGN_UPS = Rate("sign-ups", 60, 60)
SIGN_UPS_IN_AN_HOUR = Rate("sign-ups-in-an-hour", 600, 3600)
SIGN_INS = Rate("sign-ins", 60, 60)
RESET_REQUESTS = Rate("reset-requests", 20, 600)
TOKEN_EXCHANGES = Rate("token-exchanges", 600, 60)
# Wrong passwords for one name. One address runs out first, so it cannot lock the owner out.
GUESSES_FROM_AN_ADDRESS = Rate("guesses-from-an-address", 10, 60)
GUESSES = Rate("guesses", 30, 60)
# Confirmation and reset emails to one mailbox, whoever asks
MAIL_TO_A_MAILBOX = Rate("mail-to-a-mailbox", 10, 3600)
# What one club tells one member: a new tournament, an appointment or a removal. The rest are not sent.
CLUB_NOTICES = Rate("club-notices", 20, 86400)
