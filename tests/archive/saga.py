"""A campaign with every table and kind of event of the archive, and with things that must stay out of it."""

from campaigns import actions as campaigns
from campaigns.pictures import read_picture
from campaigns.undo import undo
from characters import actions as characters
from counters import actions as counters
from destino.table.upkeep import actions as upkeep
from journal import actions as journal
from journal.actions import features, pages, trio
from journal.chronicle.actions import write_recap
from scenes import actions as scenes
from scenes.actions import issues
from tests.cast import seat
from tests.characters.pictures import encoded, upload
from tests.play.game import Game
from tests.systems.casts import gather_for
from tests.systems.fate.play import attack, hit
from tests.table.play import fight

AWKWARD = 'Фёдор Ёжиков <b>x</b> =1+1 "João"\n\n  indented\\ \u2028 🎲'
PRIVATE = "Xanadu"  # in every text that the GM may not read
FATES_OWN_TABLES = {"phases"}
FATES_OWN = {"scene.gm_pool_adjusted", "conflict.turn_passed", "character.fell", "character.rose"}
FATES_OWN |= {"issue.raised", "issue.reworded", "issue.turned", "trio.opened", "trio.closed"}
FATES_OWN |= {"phase.written", "phase.dealt", "phase.arranged"}


def picture(colour):
    return read_picture(upload(encoded(colour=colour)))


def play(cast):
    gm, owner = cast.gm.member, cast.owner.member
    campaigns.change_campaign(gm, {"description": AWKWARD}, {"refresh": "add"})
    campaigns.change_campaign(gm, {"mood": "noir"})
    for colour in "olive", "maroon":
        campaigns.set_cover(gm, picture(colour))
    _earlier_days(cast, gm)
    write_recap(gm, upkeep.start_session(gm).pk, {"recap": "They *ran*."}, {})
    _sheets(cast, gm, owner)
    conflict = fight(cast, cast.pc, cast.npc)
    scenes.set_picture(gm, conflict.scene_id, picture("navy"))
    scenes.place_aspect(gm, conflict.scene_id, {"text": "Leaky", "hidden": True, "free_for": str(cast.pc.pk)})
    _counters(gm)
    _posts(cast, conflict.scene_id)
    _pages(cast)
    journal.say(owner, "Stand aside.", cast.pc.pk)
    characters.adjust_pool(owner, cast.pc.pk, "fate_points", -3)
    scenes.make_move(owner, cast.pc.pk, "attack", {"skill": "brawl", "target": cast.npc.pk})
    return cast


def play_fates_own(dice):
    """A second campaign, for the kinds of event that FateBR lacks."""
    game = Game(gather_for("fate-condensed", suffix="2"), dice)
    john, foe, ana = game.iara, game.captain, game.newcomer("Ana")
    foe.write(mob=3, high_concept="Many")
    john.write(skills={"fight": 2})
    ana.write(skills={"fight": 1}, refresh=1, physical_stress_boxes=2)
    game.start_conflict(game.open_scene("The roof", foe))
    ana.move("help", skill="fight", ally=john.id)
    talk = attack(foe, john, 2).say(foe, "invoke", aspect=foe.ref("high_concept")).say(foe, "stand")
    talk.say(john, "take_moderate", moderate="Cut")
    hit(john, foe, 1).say(foe, "take")
    for standing in 0, 2:
        foe.write(standing=standing)
    _game_creation(game.cast, ana.character)
    return game.cast


def _game_creation(cast, ana):
    gm, owner = cast.gm.member, cast.owner.member
    war = issues.raise_issue(owner, {"text": "War", "state": "impending"})
    issues.change_issue(gm, war.pk, {"text": "The long war", "state": "resolved"})
    features.bring_into_play(gm, features.add_feature(owner, {"title": "Kale", "aspect": "Sly"}).pk)
    trio.run_trio(gm, True)
    for character in cast.pc, ana:
        trio.write_phase(gm, character.pk, 1, {"story": "A heist", "aspect": "Wanted"})
    trio.leave_out(gm, ana.pk)
    trio.run_trio(gm, False)


def _earlier_days(cast, gm):
    """Every kind of event that the rest leaves out, in things that are over or gone."""
    upkeep.start_session(gm)
    _comings_and_goings(cast, gm)
    conflict = fight(cast, cast.pc, cast.npc)
    scene = scenes.change_scene(gm, conflict.scene_id, {"description": "Dark"}).pk
    nest = scenes.add_zone(gm, scene, {"name": "Nest", "hidden": True}).id
    ladder = scenes.add_link(gm, scene, {"from": "Deck", "to": "Nest", "words": "Ratlines"}).id
    scenes.change_zone(gm, scene, nest, {"name": "Crow's nest", "hidden": False, "x": 40})
    scenes.change_link(gm, scene, ladder, {"difficulty": 2, "hidden": True})
    scenes.put_in_scene(gm, scene, cast.pc.pk, "Crow's nest")
    keg = scenes.place_aspect(gm, scene, {"text": "Keg", "hidden": True, "zone": "Hold"}).pk
    for change in {"text": "Powder keg"}, {"hidden": False}:
        scenes.change_aspect(gm, keg, change)
    scenes.remove_aspect(gm, keg)
    attack = scenes.make_move(gm, cast.pc.pk, "attack", {"skill": "brawl", "target": cast.npc.pk})
    undo(gm, scenes.answer(gm, attack.pk, attack.step, "defend", "roll", {}).last_event)
    scenes.end_turn(gm, conflict.pk, cast.pc.pk, 1)
    scenes.set_out(gm, conflict.pk, cast.npc.pk, True)
    upkeep.end_round(gm, conflict.pk, 1)
    post = journal.write_post(gm, scene, "From the shadows", character=cast.hidden_npc.pk)
    characters.set_hidden(gm, cast.hidden_npc.pk, False)
    journal.remove_post(gm, journal.reveal_post(gm, post.pk).pk)
    characters.set_hidden(gm, cast.hidden_npc.pk, True)
    upkeep.end_scene(gm, scene)
    scenes.delete_scene(gm, scene)
    clock = counters.create_counter(gm, {"kind": "event", "levels": [{"title": "Dawn"}]})
    (level,) = clock.levels
    counters.write_box(gm, clock.pk, level, 1)
    counters.settle_trigger(gm, clock.pk, level, "revealed")
    counters.erase(gm, clock.pk, level, 1)
    counters.delete_preset(gm, counters.save_preset(gm, clock.pk).pk)
    counters.delete_counter(gm, clock.pk)
    upkeep.end_session(gm)


def _comings_and_goings(cast, gm):
    guest = cast.spectator
    campaigns.change_role(gm, guest.member.pk, "player")
    extra = characters.create_character(gm, "Extra")
    characters.hand_over(gm, extra.pk, guest.member.pk)
    characters.share(gm, extra.pk, [cast.other.member.pk])
    characters.rename(gm, extra.pk, "Walk-on")
    characters.set_colour(gm, extra.pk, "teal")
    characters.waive(gm, extra.pk, extra.findings()[0].code)
    characters.submit(guest.member, extra.pk)
    characters.send_back(gm, extra.pk, "More")
    for retired in True, False:
        characters.set_retired(gm, extra.pk, retired)
    for act in characters.delete_character, characters.restore, characters.delete_character:
        act(gm, extra.pk)
    campaigns.leave(guest.member)
    campaigns.remove_member(gm, seat(cast.gm, guest).member.pk)
    campaigns.revoke_invite(gm, campaigns.invite(gm, "player"))
    campaigns.raise_pause(gm)
    campaigns.lift_pause(gm)
    for archived in True, False:
        campaigns.set_archived(gm, archived)


def _sheets(cast, gm, owner):
    sheet = {"notes": AWKWARD, "aspects": [{"text": "Salt"}], "consequences": {"mild": {"text": "Dizzy"}}}
    characters.edit_sheet(owner, cast.pc.pk, sheet)
    characters.mark_box(owner, cast.pc.pk, "physical_stress", 1, True)
    characters.set_portrait(owner, cast.pc.pk, picture("teal"))
    characters.add_field(owner, cast.pc.pk, {"label": "Luck", "kind": "pool", "size": 3})
    spare = characters.add_field(owner, cast.pc.pk, {"label": "Ammo", "kind": "track", "size": 2})
    characters.remove_field(owner, cast.pc.pk, spare["key"])
    steer = characters.save_roll(owner, {"name": "Row", "expression": "2x (d6! + @pilot)*2"}, cast.pc.pk)
    scenes.roll_saved(owner, characters.change_saved_roll(owner, steer.pk, {"name": "Steer"}).pk)
    characters.delete_saved_roll(gm, characters.save_roll(gm, {"name": "Weather", "expression": "d%"}).pk)
    characters.approve(gm, cast.pc.pk)
    characters.clone(gm, cast.pc.pk)


def _counters(gm):
    invasion = counters.create_counter(gm, {"preset": "invasion", "visibility": "hidden"})
    counters.enter(gm, [counters.Entry(invasion.pk, "limited", text="Riders")])
    counters.remove_level(gm, invasion.pk, invasion.order["main"][-1])
    counters.save_preset(gm, invasion.pk)


def _posts(cast, scene):
    gm, owner, other = cast.gm.member, cast.owner.member, cast.other.member
    cited = scenes.roll(owner, "2d6").event.number
    post = journal.write_post(owner, scene, "First", character=cast.pc.pk, cites=[cited], with_tracks=True)
    journal.edit_post(owner, post.pk, "**Second**, @Otto")
    journal.move_post(gm, journal.write_post(gm, scene, "Aside").pk, room="ooc")
    journal.write_post(owner, scene, "For the GM's ear", room="ooc", whisper_to=[gm.pk])
    whisper = journal.write_post(owner, scene, f"{PRIVATE} 1", room="ooc", whisper_to=[other.pk])
    journal.edit_post(owner, whisper.pk, f"{PRIVATE} 2")
    journal.change_thread(gm, scene, characters=[cast.pc.pk])
    journal.save_draft(gm, scene, "story", "Half a thought")
    journal.save_draft(owner, scene, "story", f"{PRIVATE} 3")
    journal.mark_read(gm, scene, "story")
    journal.mark_read(owner, scene, "story")


def _pages(cast):
    gm, owner = cast.gm.member, cast.owner.member
    diary = pages.create_page(owner, "Diary", text=f"{PRIVATE} 4")
    shown = pages.add_picture(owner, diary.pk, picture("red"))
    pages.edit_page(owner, diary.pk, {"text": f"{PRIVATE} 5 ![]({shown})"})
    rumours = pages.create_page(owner, "Rumours", text=f"{PRIVATE} 6")
    pages.add_picture(owner, rumours.pk, picture("pink"))  # never put in the text
    pages.edit_page(owner, rumours.pk, {"text": "See [[Diary]] and [[Iara Valente]]."})
    pages.share_page(owner, rumours.pk, "all")
    for party_writes in True, False, True:
        pages.open_page(owner, rumours.pk, party_writes)
    plans = pages.create_page(gm, "Plans", text="The GM's own")
    pages.delete_page(gm, plans.pk)
    pages.restore_page(gm, plans.pk)
    ferry = pages.create_page(gm, "The Ferry", audience="gms", text="Old", gm_text="It sinks", tags=["place"])
    shown = pages.add_picture(gm, ferry.pk, picture("green"))
    pages.edit_page(gm, ferry.pk, {"text": f"![Map]({shown}) [[Rumours]]"})
    pages.show_page(gm, ferry.pk)
