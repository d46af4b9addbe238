from counters import actions as counters

SECRETS = {
    "counter": "secret_counter",
    "contest": "secret_counter",
    "clock": "secret_counter",
    "preset": "preset",
}


def props(stage):
    gm, levels = stage.cast.gm.member, [{"boxes": 1, "title": "T"}, {"boxes": 2}, {"boxes": 1}]
    own = counters.create_counter(
        gm, {"kind": "event", "levels": levels, "home": f"character:{stage.cast.pc.pk}"}
    )
    counters.enter(gm, [counters.Entry(own.pk, "limited")])
    return {
        "counter": own.pk,
        "fired": own.order["main"][0],
        "level": own.order["main"][1],
        "contest": counters.create_counter(gm, {"preset": "chase"}).pk,
        "clock": counters.create_counter(gm, {"preset": "clock", "home": f"character:{stage.cast.pc.pk}"}).pk,
        "secret_counter": counters.create_counter(gm, {"visibility": "hidden"}).pk,
        "preset": counters.save_preset(gm, own.pk).pk,
    }
