from characters.actions import save_roll

SECRETS = {"saved_roll": "secret_saved_roll"}


def props(stage):
    cast, given = stage.cast, {"name": "Steer", "expression": "4dF + @pilot"}
    return {
        "saved_roll": save_roll(cast.owner.member, given, cast.pc.pk).pk,
        "secret_saved_roll": save_roll(cast.gm.member, given, cast.npc.pk).pk,
    }
