"""Every limit that a client can meet, in one place."""

from datetime import timedelta

# Requests
BODY_BYTES = 1024 * 1024
NESTING = 16
PAGE_SIZE = 50
LARGEST_PAGE = 200
LARGEST_EVENT_PAGE = 1000
LONGEST_WAIT_SECONDS = 30

# Games
OPEN_GAMES = 500
BLOCKS = 1000
CUT_LENGTH = 200
PRACTICE_DEALS = 200
PRACTICE_MOVES = 10_000
PRACTICE_SCORE = 100_000

# Clocks and absence
SHORTEST_CLOCK = timedelta(seconds=5)
LONGEST_CLOCK = timedelta(days=14)
SLOW_CLOCK = timedelta(hours=1)
TIMEOUTS_IN_A_ROW = 3
SILENCE_BEFORE_HAND_OVER = timedelta(days=14)
SILENCE_BEFORE_WARNING = timedelta(days=23)
SILENCE_BEFORE_FORFEIT = timedelta(days=30)
AWAY_TIME_IN_A_GAME = timedelta(days=30)
WAITING_FOR_PLAYERS = timedelta(days=14)
WAITING_WHILE_EMPTY = timedelta(hours=1)
