from scenes.actions.aspects import change_aspect, place_aspect, remove_aspect
from scenes.actions.conflicts import (
    add_fighter,
    add_fighters,
    change_conflict,
    end_turn,
    pass_turn,
    remove_fighter,
    reorder,
    set_out,
    start_conflict,
)
from scenes.actions.exchanges import answer, make_move
from scenes.actions.gm_pool import adjust_gm_pool
from scenes.actions.maps import add_link, add_zone, change_link, change_zone, remove_link, remove_zone
from scenes.actions.rolls import roll, roll_saved
from scenes.actions.scenes import (
    add_npcs,
    change_scene,
    create_scene,
    delete_scene,
    open_scene,
    put_in_scene,
    set_picture,
    take_from_scene,
)

__all__ = [
    "add_fighter",
    "add_fighters",
    "add_link",
    "add_npcs",
    "add_zone",
    "adjust_gm_pool",
    "answer",
    "change_aspect",
    "change_conflict",
    "change_link",
    "change_scene",
    "change_zone",
    "create_scene",
    "delete_scene",
    "end_turn",
    "make_move",
    "open_scene",
    "pass_turn",
    "place_aspect",
    "put_in_scene",
    "remove_aspect",
    "remove_fighter",
    "remove_link",
    "remove_zone",
    "reorder",
    "roll",
    "roll_saved",
    "set_out",
    "set_picture",
    "start_conflict",
    "take_from_scene",
]
