"""This app's kinds of event. campaigns.kinds says what one declares."""

from scenes.events.aspects import *  # noqa: F403
from scenes.events.conflicts import *  # noqa: F403
from scenes.events.maps import *  # noqa: F403
from scenes.events.moves import *  # noqa: F403
from scenes.events.scenes import *  # noqa: F403
