from counters.actions.levels import add_level, change_level, remove_level, swap_sides
from counters.actions.lifecycle import (
    change_counter,
    create_counter,
    create_for_party,
    delete_counter,
    delete_preset,
    save_preset,
    set_closed,
)
from counters.actions.marks import Entry, advance, enter, erase, move_mark, settle_trigger, write_box

__all__ = [
    "Entry",
    "add_level",
    "advance",
    "change_counter",
    "change_level",
    "create_counter",
    "create_for_party",
    "delete_counter",
    "delete_preset",
    "enter",
    "erase",
    "move_mark",
    "remove_level",
    "save_preset",
    "set_closed",
    "settle_trigger",
    "swap_sides",
    "write_box",
]
