from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from characters.actions import adjust_pool, create_character
from destino.archive.selection import Selection
from tests.archive.files import entries, exported
from tests.cast import gather


def test_play_goes_on_during_an_export_and_none_of_it_is_in_the_archive(transactional_db, monkeypatch):
    cast, rows, played = gather(), Selection.rows, []
    before = entries(exported(cast.gm.member))

    def play():
        played.append(adjust_pool(cast.owner.member, cast.pc.pk, "fate_points", 1))
        create_character(cast.owner.member, "Latecomer")
        connection.close()

    def rows_after_some_play(selection, table):
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(play).result(timeout=10)
        return rows(selection, table)

    monkeypatch.setattr(Selection, "rows", rows_after_some_play)
    assert entries(exported(cast.gm.member)) == before
    assert cast.sheet(cast.pc)["fate_points"] == played[-1] > 20
