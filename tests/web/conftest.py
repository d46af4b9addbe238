import pytest

from tests.web.stage import Stage, undone


@pytest.fixture(scope="module")
def shared_stage(django_db_setup, django_db_blocker):
    """Built once for a file's hundreds of cases. A file that uses it cannot use `cast` or `live`."""
    with django_db_blocker.unblock(), undone():
        yield Stage()


@pytest.fixture
def stage(shared_stage, db):
    return shared_stage
