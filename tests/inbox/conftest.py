import pytest

from tests.inbox.mail import MailServer


@pytest.fixture
def smtp(settings):
    server = MailServer()
    settings.MAIL_RELAY = server.relay()
    yield server
    server.stop()
