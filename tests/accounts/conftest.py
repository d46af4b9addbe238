import pytest

from accounts.actions import set_password
from tests.accounts.passwords import PASSWORD
from tests.cast import Person


@pytest.fixture
def ana(db):
    person = Person("ana")
    set_password(person.user, PASSWORD)
    return person
