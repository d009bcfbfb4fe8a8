from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # These listen to the accounts' signals.
        # A deleted account's streams must end before it leaves its games, so this one is first.
        import_module("games.live.credentials")
        import_module("games.services.people")
        import_module("games.services.following")
        import_module("games.services.webhooks")
        import_module("games.services.deliveries")
        import_module("games.api.exports")
