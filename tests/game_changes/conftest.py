import pytest

from tests.game_changes.tables import gather


@pytest.fixture
def cast(db):
    return gather()
