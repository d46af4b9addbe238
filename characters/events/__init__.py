"""This app's kinds of event. campaigns.kinds says what one declares."""

from characters.events.approval import *  # noqa: F403
from characters.events.cast import *  # noqa: F403
from characters.events.common import *  # noqa: F403
from characters.events.custom_fields import *  # noqa: F403
from characters.events.falls import *  # noqa: F403
from characters.events.pools import *  # noqa: F403
from characters.events.saved_rolls import *  # noqa: F403
from characters.events.sharing import *  # noqa: F403
from characters.events.sheet import *  # noqa: F403
