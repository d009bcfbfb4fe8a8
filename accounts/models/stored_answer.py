from django.db import models

from accounts.models.account import Account


class StoredAnswer(models.Model):
    """The answer to a request with an `Idempotency-Key`, encrypted so that only the same request opens it."""

    id = models.CharField(
        primary_key=True, max_length=64, help_text="A keyed hash of the caller and the key."
    )
    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="stored_answers")
    sealed = models.BinaryField(default=b"")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.id
