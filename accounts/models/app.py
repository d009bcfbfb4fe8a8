from django.db import models
from oauth2_provider.models import Application

GAME_ID = "{game_id}"


class AppQuerySet(models.QuerySet["App"]):
    def allowed_by(self, account_id: str) -> "AppQuerySet":
        return self.filter(refreshtoken__user=account_id, refreshtoken__revoked=None).distinct()


class App(Application):
    """Somebody's frontend, which players sign in to with OAuth. Its `user` is its author."""

    game_link = models.CharField(
        max_length=500, blank=True, help_text=f"A link that opens a game in the app, with {GAME_ID} in it."
    )

    objects = AppQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def link_to(self, game_id: str) -> str:
        return self.game_link.replace(GAME_ID, game_id)
