"""What of the game an event can change. Each kind names its own, and each page says which regions follow."""

from enum import Flag, auto


class Changes(Flag):
    NOTHING = 0  # but for its own line in the log
    GAUGE = auto()  # one pool or track of its character, and no button but those of a decision
    SHEET = auto()  # anything on its character's sheet
    COUNTER = auto()  # the marks of its counter
    TRIGGERS = auto()  # which of them wait for the GM
    ROLLS = auto()  # those that a post can cite
    SAVED_ROLLS = auto()
    EXCHANGES = auto()
    ASPECTS = auto()
    TURNS = auto()
    ZONES = auto()
    GM_POOL = auto()
    POSTS = auto()
    PAGES = auto()  # of the journal
    PAUSE = auto()
    INVITES = auto()
    COVER = auto()
    LAYOUT = auto()  # which characters, counters, conflicts and sessions there are, and where
    PAST = auto()  # what earlier lines say, or who is told them


# But for those that need a subject. What follows LAYOUT has them in it.
EVERYTHING = ~(Changes.GAUGE | Changes.SHEET | Changes.COUNTER)
