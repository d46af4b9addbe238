"""A campaign with a row in every table of the archive, and with things that must stay out of it."""

from campaigns.actions import change_campaign
from campaigns.pictures import read_picture
from characters import actions as characters
from counters import actions as counters
from destino.table.upkeep import actions as upkeep
from journal import actions as journal
from journal.actions import pages
from journal.chronicle.actions import write_recap
from scenes import actions as scenes
from tests.characters.pictures import encoded, upload
from tests.table.play import fight

AWKWARD = 'Фёдор Ёжиков <b>x</b> =1+1 "João"\n\n  indented\\ \u2028 🎲'
PRIVATE = "Xanadu"  # in every text that the GM may not read


def picture(colour):
    return read_picture(upload(encoded(colour=colour)))


def play(cast):
    gm, owner = cast.gm.member, cast.owner.member
    change_campaign(gm, {"description": AWKWARD}, {"refresh": "add"})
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


def _sheets(cast, gm, owner):
    sheet = {"notes": AWKWARD, "aspects": [{"text": "Salt"}], "consequences": {"mild": {"text": "Dizzy"}}}
    characters.edit_sheet(owner, cast.pc.pk, sheet)
    characters.mark_box(owner, cast.pc.pk, "physical_stress", 1, True)
    characters.set_portrait(owner, cast.pc.pk, picture("teal"))
    characters.add_field(owner, cast.pc.pk, {"label": "Luck", "kind": "pool", "size": 3})
    spare = characters.add_field(owner, cast.pc.pk, {"label": "Ammo", "kind": "track", "size": 2})
    characters.remove_field(owner, cast.pc.pk, spare["key"])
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
    pages.create_page(gm, "Plans", text="The GM's own")
    ferry = pages.create_page(gm, "The Ferry", audience="gms", text="Old", gm_text="It sinks", tags=["place"])
    shown = pages.add_picture(gm, ferry.pk, picture("green"))
    pages.edit_page(gm, ferry.pk, {"text": f"![Map]({shown}) [[Rumours]]"})
    pages.show_page(gm, ferry.pk)
