from destino.table.upkeep import actions as upkeep

SECRETS = {}


def props(stage):
    gm = stage.cast.gm.member
    upkeep.start_session(gm, lambda chore: False)
    return {"session": upkeep.end_session(gm).pk}
