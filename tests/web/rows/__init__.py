"""One row for each method of each route: the status that each role gets, then a body that works.

The roles: anonymous, outsider, spectator, another player, the owner of $pc, the GM (who also owns the
server). Name every field in a body: test_bad_input.py spoils each in turn. A page's POST is sent as htmx
sends it. "FILE" stands for an uploaded picture.

$names come from stage.py, and from `props(stage)` in each module here. A module's SECRETS gives, for a name,
the name of something of its kind that players may not know of.
"""
