import pytest

from tests.contract.variants import GAMES, VARIANTS


@pytest.fixture(params=VARIANTS, ids=str)
def variant(request):
    return request.param


@pytest.fixture
def rules(variant):
    return variant.game.rules


@pytest.fixture(params=GAMES, ids=lambda game: game.rules.slug)
def game(request):
    return request.param
