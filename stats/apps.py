from importlib import import_module

from django.apps import AppConfig


class StatsConfig(AppConfig):
    name = "stats"
    verbose_name = "Leaderboards"

    def ready(self) -> None:
        # These listen to the signals of games and accounts.
        import_module("stats.services.recording")
        import_module("stats.services.people")
        import_module("stats.api.exports")
