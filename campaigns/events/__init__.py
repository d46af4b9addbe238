"""This app's kinds of event. campaigns.kinds says what one declares."""

from campaigns.events.campaign import *  # noqa: F403
from campaigns.events.common import *  # noqa: F403
from campaigns.events.cover import *  # noqa: F403
from campaigns.events.game import *  # noqa: F403
from campaigns.events.people import *  # noqa: F403
from campaigns.events.sessions import *  # noqa: F403
