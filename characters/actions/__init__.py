"""Every write to a character. Each takes its id, and loads it under the campaign's lock."""

from characters.actions.approval import approve, send_back, submit, waive
from characters.actions.cast import (
    clone,
    create_character,
    create_npcs,
    delete_character,
    hand_over,
    rename,
    restore,
    set_colour,
    set_hidden,
    set_portrait,
    set_retired,
)
from characters.actions.custom_fields import add_field, change_field, remove_field
from characters.actions.saved_rolls import change_saved_roll, delete_saved_roll, save_roll
from characters.actions.sharing import share, share_with_one
from characters.actions.sheet import (
    add_row,
    add_trait,
    adjust_pool,
    edit_sheet,
    mark_box,
    mark_wound,
    type_on_sheet,
)

__all__ = [
    "add_field",
    "add_row",
    "add_trait",
    "adjust_pool",
    "approve",
    "change_field",
    "change_saved_roll",
    "clone",
    "create_character",
    "create_npcs",
    "delete_character",
    "delete_saved_roll",
    "edit_sheet",
    "hand_over",
    "mark_box",
    "mark_wound",
    "remove_field",
    "rename",
    "restore",
    "save_roll",
    "send_back",
    "set_colour",
    "set_hidden",
    "set_portrait",
    "set_retired",
    "share",
    "share_with_one",
    "submit",
    "type_on_sheet",
    "waive",
]
