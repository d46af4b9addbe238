import pytest

from tests.defined_sheets.game import gather


@pytest.fixture
def cast(db):
    return gather()
