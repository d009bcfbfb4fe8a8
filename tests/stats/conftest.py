import pytest

from accounts.models import Account


@pytest.fixture
def operator(site, clock, client, monkeypatch):
    """A browser that is signed in to the admin."""
    # Django's client would put back the hook that closes the test's connection, which `site` took off.
    monkeypatch.setattr("django.test.client.close_old_connections", lambda **_: None)
    client.force_login(Account.objects.create_superuser("operator"))
    return client
