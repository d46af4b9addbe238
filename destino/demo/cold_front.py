"""The Squad Fate demo, in Russian like its rule text."""

from campaigns.actions import change_campaign, create_campaign
from campaigns.models import Mood
from characters import actions as characters
from characters.models import Kind
from destino.demo.people import demo_user, seat_players, write_sheet
from destino.table.upkeep import actions as upkeep
from journal.actions import write_post
from scenes import actions as scenes

SYSTEM = "squad"

PITCH = "Автоматы старой метеостанции объявили перевал своим. До первой метели — трое суток."
OPTIONS = {"attributes": ["Меткость", "Реакция"], "expertises": ["Стрельба", "Медицина", "Сапёрное дело"]}

PASS = {
    "name": "Серпантин",
    "description": "Обледенелая дорога, туман и жужжание где-то сверху.",
    "zones": ["Дорога", "Склон"],
}
FOG = {"text": "Густой туман", "kind": "modifier", "bonus": -1, "scope": "Стрельба"}

ORDERS = (
    "Ветрова поднимает кулак, и цепочка замирает.\n\n— Грач, Дед, к снегоочистителю. Остальным *не дышать*."
)
AMBUSH = "Жужжание обрывается. Из тумана падают три красных огня и открывают стрельбу."

SERGEANT = {
    "description": "Пересчитывает своих после каждого поворота.",
    "attributes": {"endurance": 3, "will": 2, "Меткость": 2, "Реакция": 1},
    "expertises": [{"name": "Стрельба", "rank": 1}],
    "attack_attribute": "Меткость",
    "defence_attribute": "Реакция",
    "aspects": [{"text": "Своих не бросаю"}, {"text": "Выросла в этих горах"}],
    "bonus_actions": [{"name": "Дымовая шашка", "text": "Закрывает одного бойца до конца Раунда."}],
}
TROOPERS = {"Грач": (1, 0), "Кнопка": (0, 2), "Дед": (2, 1), "Студент": (0, 0)}  # Attack, Dodge
DRONE = {"combat": {"attack": 2, "dodge": 1}, "trackers": {"mental": {"immune": True}}}


def play() -> None:
    gm = create_campaign(demo_user("Аркадий"), "Холодный фронт", SYSTEM, PITCH, mood=Mood.STARSHIP)
    (player,) = seat_players(gm, "Лада")
    change_campaign(gm, options=OPTIONS)
    sergeant = write_sheet(player, "Сержант Ветрова", SERGEANT)
    characters.approve(gm, sergeant)
    for name, (attack, dodge) in TROOPERS.items():
        trooper = write_sheet(gm, name, {"combat": {"attack": attack, "dodge": dodge}}, Kind.NPC)
        characters.hand_over(gm, trooper, player.pk)
    upkeep.start_session(gm)

    scene = scenes.create_scene(gm, PASS).pk
    for drone in scenes.add_npcs(gm, scene, "Дрон", 3):
        characters.edit_sheet(gm, drone.pk, DRONE)
        scenes.put_in_scene(gm, scene, drone.pk, "Склон")
    for soldier in player.campaign.characters.filter(owner=player):
        scenes.put_in_scene(gm, scene, soldier.pk, "Дорога")
    scenes.add_zone(gm, scene, {"name": "Старый тоннель", "hidden": True})
    scenes.add_link(gm, scene, {"from": "Дорога", "to": "Склон", "words": "Осыпь", "difficulty": 2})
    scenes.add_link(gm, scene, {"from": "Дорога", "to": "Старый тоннель"})
    scenes.open_scene(gm, scene)
    scenes.place_aspect(gm, scene, FOG)
    scenes.place_aspect(gm, scene, {"text": "Брошенный снегоочиститель", "zone": "Дорога"})
    scenes.start_conflict(gm, scene, {})

    write_post(player, scene, ORDERS, character=sergeant)
    volley = scenes.make_move(gm, None, "volley", {})
    write_post(gm, scene, AMBUSH, cites=[volley.last_event])
    scenes.answer(player, volley.pk, volley.step, f"defend-{player.key}", "roll", {})
