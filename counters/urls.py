from django.urls import path

from counters.api import editing as editing_api
from counters.api import marking as marking_api
from counters.views import editing, marking

COUNTERS = "campaigns/<int:campaign_id>/counters/"
COUNTER = "counters/<int:counter_id>/"
LEVEL = COUNTER + "levels/<slug:key>/"
BOX = LEVEL + "boxes/<int:number>/"

pages = [
    path(COUNTERS, editing.counters, name="counters"),
    path(COUNTERS + "new/", editing.create, name="create-counter"),
    path(COUNTERS + "entries/", marking.several, name="mark-several"),
    path(COUNTER, editing.counter, name="counter"),
    path(COUNTER + "change/", editing.change, name="change-counter"),
    path(COUNTER + "close/", editing.close, name="close-counter"),
    path(COUNTER + "swap/", editing.swap, name="swap-sides"),
    path(COUNTER + "delete/", editing.delete, name="delete-counter"),
    path(COUNTER + "preset/", editing.save_preset, name="save-preset"),
    path(COUNTER + "levels/", editing.add_level, name="add-level"),
    path(COUNTER + "entries/", marking.both_sides, name="mark-both"),
    path(COUNTER + "entries/<slug:side>/", marking.enter, name="mark-counter"),
    path(COUNTER + "advance/", marking.advance, name="advance-clock"),
    path(COUNTER + "card/", marking.card, name="counter-card"),
    path(COUNTER + "boxes/", marking.by_hand, name="by-hand"),
    path(LEVEL, editing.change_level, name="change-level"),
    path(LEVEL + "trigger/", marking.trigger, name="trigger"),
    path(BOX, marking.box, name="counter-box"),
    path("counter-presets/<int:preset_id>/delete/", editing.delete_preset, name="delete-preset"),
]

routes = [
    path(COUNTERS, editing_api.Counters.as_view(), name="counters"),
    path(COUNTERS + "party/", editing_api.PartyCounters.as_view(), name="party-counters"),
    path(COUNTERS + "presets/", editing_api.Presets.as_view(), name="presets"),
    path(COUNTERS + "entries/", marking_api.Entries.as_view(), name="entries"),
    path(COUNTER, editing_api.CounterDetail.as_view(), name="counter"),
    path(COUNTER + "close/", editing_api.Close.as_view(), name="close-counter"),
    path(COUNTER + "advance/", marking_api.Advance.as_view(), name="advance-clock"),
    path(COUNTER + "swap/", editing_api.Swap.as_view(), name="swap-sides"),
    path(COUNTER + "preset/", editing_api.SavePreset.as_view(), name="save-preset"),
    path(COUNTER + "levels/", editing_api.Levels.as_view(), name="levels"),
    path(LEVEL, editing_api.LevelDetail.as_view(), name="level"),
    path(LEVEL + "trigger/", marking_api.Trigger.as_view(), name="trigger"),
    path(BOX, marking_api.Box.as_view(), name="counter-box"),
    path(BOX + "erase/", marking_api.Erase.as_view(), name="erase"),
    path(BOX + "move/", marking_api.MoveMark.as_view(), name="move-mark"),
    path("counter-presets/<int:preset_id>/", editing_api.PresetDetail.as_view(), name="preset"),
]
