"""This app's kinds of event. campaigns.kinds says what one declares."""

from journal.events.chat import *  # noqa: F403
from journal.events.pages import *  # noqa: F403
from journal.events.posts import *  # noqa: F403
from journal.events.trio import *  # noqa: F403
