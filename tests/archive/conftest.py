import pytest

from tests.archive.files import entries, exported
from tests.archive.saga import play
from tests.cast import gather
from tests.web.stage import undone


@pytest.fixture(scope="module")
def shared_saga(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), undone():
        cast = play(gather())
        for person in cast.gm, cast.owner, cast.other, cast.outsider:
            # Now, because what a test makes is rolled back; and a token's first use is a write.
            person.api.get("/api/v1/me/")
            assert person.pages.cookies
        yield cast, entries(exported(cast.gm.member))


@pytest.fixture
def saga(shared_saga, db):
    """Played once for a file. A file that uses it cannot use `cast` or `live`."""
    return shared_saga[0]


@pytest.fixture
def files(shared_saga, db):
    """The entries of its archive."""
    return shared_saga[1]
