from stats.services import closing, people, ratings, recording, titles  # noqa: F401  (they declare jobs)
