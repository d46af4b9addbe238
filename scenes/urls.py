from django.urls import URLPattern, URLResolver, path

from campaigns.pictures import MAX_BODY
from core.middleware_marks import body_limit
from scenes.api import aspects as aspect_api
from scenes.api import conflicts as conflict_api
from scenes.api import maps as map_api
from scenes.api import moves as move_api
from scenes.api import rolls as roll_api
from scenes.api import saved_rolls as saved_roll_api
from scenes.api import scenes as scene_api
from scenes.views import aspects, conflicts, maps, moves, rolls, saved_rolls, scenes

CAMPAIGN = "campaigns/<int:campaign_id>/"
CHARACTER = "characters/<int:character_id>/"
SCENE = "scenes/<int:scene_id>/"
CONFLICT = "conflicts/<int:conflict_id>/"
FIGHTER = CONFLICT + "fighters/<int:character_id>/"
EXCHANGE = "exchanges/<int:exchange_id>/"
SAVED_ROLL = "saved-rolls/<int:roll_id>/"

pages = [
    path(CHARACTER + "moves/", moves.menu, name="moves"),
    path(CHARACTER + "moves/<key:key>/", moves.move, name="move"),
    path(CAMPAIGN + "moves/<key:key>/", moves.gm_move, name="gm-move"),
    path(CAMPAIGN + "odds/", rolls.typed_odds, name="odds"),
    path(CAMPAIGN + "saved-rolls/new/", saved_rolls.save, name="save-roll"),
    path(SAVED_ROLL, saved_rolls.change, name="change-saved-roll"),
    path(SAVED_ROLL + "roll/", saved_rolls.roll, name="roll-saved"),
    path(EXCHANGE, moves.offers, name="offers"),
    path(EXCHANGE + "<int:step>/<key:prompt>/<key:option>/", moves.answer, name="answer"),
    path(CAMPAIGN + "scenes/", scenes.scenes, name="scenes"),
    path(CAMPAIGN + "scenes/new/", scenes.create, name="create-scene"),
    path(SCENE, scenes.scene, name="scene"),
    path(SCENE + "change/", scenes.change, name="change-scene"),
    path(SCENE + "picture/", scenes.picture, name="scene-picture"),
    path(SCENE + "open/", scenes.open_scene, name="open-scene"),
    path(SCENE + "delete/", scenes.delete, name="delete-scene"),
    path(SCENE + "npcs/", scenes.add_npcs, name="add-npcs"),
    path(SCENE + "cast/", scenes.bring_in, name="bring-in"),
    path(SCENE + "cast/<int:character_id>/", scenes.place, name="place"),
    path(SCENE + "zones/", maps.add_zone, name="add-zone"),
    path(SCENE + "zones/<slug:zone_id>/", maps.change_zone, name="change-zone"),
    path(SCENE + "links/", maps.add_link, name="add-link"),
    path(SCENE + "links/<slug:link_id>/", maps.change_link, name="change-link"),
    path(CAMPAIGN + "aspects/", aspects.place, name="place-aspect"),
    path("aspects/<int:aspect_id>/", aspects.change, name="change-aspect"),
    path(SCENE + "conflict/", conflicts.start, name="start-conflict"),
    path(CONFLICT, conflicts.change, name="change-conflict"),
    path(CONFLICT + "fighters/", conflicts.add_fighter, name="add-fighter"),
    path(FIGHTER, conflicts.fighter, name="fighter"),
    path(FIGHTER + "next/", conflicts.goes_next, name="goes-next"),
    path(SCENE + "gm-pool/", scenes.adjust_gm_pool, name="adjust-gm-pool"),
]

routes: list[URLPattern | URLResolver] = [
    path("odds/", roll_api.TypedOdds.as_view(), name="odds"),
    path(CAMPAIGN + "rolls/", roll_api.Rolls.as_view(), name="rolls"),
    path(CAMPAIGN + "saved-rolls/", saved_roll_api.SavedRolls.as_view(), name="saved-rolls"),
    path(SAVED_ROLL, saved_roll_api.SavedRollDetail.as_view(), name="saved-roll"),
    path(SAVED_ROLL + "roll/", saved_roll_api.RollSaved.as_view(), name="roll-saved"),
    path(CHARACTER + "numbers/", saved_roll_api.SheetNumbers.as_view(), name="sheet-numbers"),
    path(CAMPAIGN + "moves/", move_api.Moves.as_view(), name="gm-moves"),
    path(CAMPAIGN + "moves/<key:key>/", move_api.MakeMove.as_view(), name="gm-move"),
    path(CHARACTER + "moves/", move_api.Moves.as_view(), name="moves"),
    path(CHARACTER + "moves/<key:key>/", move_api.MakeMove.as_view(), name="move"),
    path(CHARACTER + "moves/<key:key>/odds/", move_api.MoveOdds.as_view(), name="move-odds"),
    path(CAMPAIGN + "exchanges/", move_api.Exchanges.as_view(), name="exchanges"),
    path(EXCHANGE, move_api.ExchangeDetail.as_view(), name="exchange"),
    path(EXCHANGE + "answer/", move_api.Answer.as_view(), name="answer"),
    path(EXCHANGE + "odds/", move_api.AnswerOdds.as_view(), name="answer-odds"),
    path(CAMPAIGN + "scenes/", scene_api.Scenes.as_view(), name="scenes"),
    path(SCENE, scene_api.SceneDetail.as_view(), name="scene"),
    path(SCENE + "picture/", body_limit(MAX_BODY)(scene_api.ScenePicture.as_view()), name="scene-picture"),
    path(SCENE + "npcs/", scene_api.SceneNpcs.as_view(), name="add-npcs"),
    path(SCENE + "cast/<int:character_id>/", scene_api.SceneCast.as_view(), name="place"),
    path(SCENE + "map/", map_api.MapDetail.as_view(), name="map"),
    path(SCENE + "zones/", map_api.Zones.as_view(), name="zones"),
    path(SCENE + "zones/<slug:zone_id>/", map_api.ZoneDetail.as_view(), name="zone"),
    path(SCENE + "links/", map_api.Links.as_view(), name="zone-links"),
    path(SCENE + "links/<slug:link_id>/", map_api.LinkDetail.as_view(), name="zone-link"),
    path(CAMPAIGN + "aspects/", aspect_api.Aspects.as_view(), name="aspects"),
    path("aspects/<int:aspect_id>/", aspect_api.AspectDetail.as_view(), name="aspect"),
    path(SCENE + "conflicts/", conflict_api.StartConflict.as_view(), name="start-conflict"),
    path(CONFLICT, conflict_api.ConflictDetail.as_view(), name="conflict"),
    path(CONFLICT + "fighters/", conflict_api.Fighters.as_view(), name="add-fighters"),
    path(FIGHTER, conflict_api.Fighter.as_view(), name="fighter"),
    path(FIGHTER + "end-turn/", conflict_api.EndTurn.as_view(), name="end-turn"),
    path(FIGHTER + "next/", conflict_api.GoesNext.as_view(), name="goes-next"),
    path(SCENE + "gm-pool/adjust/", scene_api.AdjustGmPool.as_view(), name="adjust-gm-pool"),
]
