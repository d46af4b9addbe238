import pytest
from django.db import DataError, OperationalError, connection, transaction
from django.db.transaction import TransactionManagementError

from characters.models import Character
from core.prepared import prepared, run, save


def query(campaign_id, kind):
    found = Character.objects.filter(kind=kind, deleted=False, campaign=campaign_id)
    return found.select_related("owner__user", "campaign").order_by("pk")


def columns(row):
    return row and [getattr(row, field.attname) for field in row._meta.fields]


@pytest.mark.parametrize("kind", ["pc", "npc", "' OR true --"])
def test_it_gives_what_the_queryset_does_in_one_query(cast, django_assert_num_queries, kind):
    def whole(each):
        return [columns(row) for row in (each, each.campaign, each.owner, each.owner and each.owner.user)]

    expected = [whole(each) for each in query(cast.campaign.pk, kind)]
    with django_assert_num_queries(1):
        assert [whole(each) for each in prepared(query)(cast.campaign.pk, kind)] == expected


def test_only_its_own_statements_are_prepared_and_its_errors_are_djangos(db):
    assert run("SELECT %s::integer + 1", [1]) == [(2,)]
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_prepared_statements WHERE statement LIKE '%integer + 1'")
        assert cursor.fetchone() == (1,)
    with pytest.raises(DataError), transaction.atomic():
        run("SELECT 1 / %s", [0])
    assert connection.connection.prepare_threshold is None


def test_a_name_may_stand_twice_and_a_percent_sign_for_itself(db):
    given = {"word": "50%s", "number": 7, "unused": object()}
    assert run("SELECT %(word)s || %(word)s, %(number)s %% 4", given) == [("50%s50%s", 3)]


def test_an_id_too_large_for_its_column_finds_nothing(cast):
    assert prepared(query)(cast.campaign.pk, "pc")
    assert prepared(query)(10**30, "pc") == []


def test_it_runs_nothing_in_a_transaction_that_must_be_rolled_back(db):
    with transaction.atomic():
        transaction.set_rollback(True)
        with pytest.raises(TransactionManagementError):
            run("SELECT 1", [])


@pytest.mark.django_db(transaction=True)
def test_it_begins_the_transaction_that_it_comes_first_in():
    def transactions():
        return {run("SELECT txid_current()", [])[0] for _ in range(2)}

    assert len(transactions()) == 2
    with transaction.atomic():
        assert len(transactions()) == 1


@pytest.mark.django_db(transaction=True)
def test_a_lost_connection_is_an_operational_error_and_the_next_one_prepares_again():
    assert run("SELECT 1", []) == [(1,)]
    for sql in "SELECT pg_terminate_backend(pg_backend_pid())", "SELECT 1":
        with pytest.raises(OperationalError):
            run(sql, [])
    connection.close()
    assert run("SELECT 1", []) == [(1,)]


def test_saving_makes_a_row_and_then_changes_it(cast, django_assert_num_queries):
    character = Character(campaign=cast.campaign, name="Фёдор", kind="npc", values={"notes": "50%s"})
    for name, owner in ("Фёдор", None), ("Fyodor", cast.owner.member):
        character.name, character.owner = name, owner
        with django_assert_num_queries(1):
            save(character)
        assert columns(Character.objects.get(name=name)) == columns(character)
    assert not Character.objects.filter(name="Фёдор")


def test_its_rows_are_as_the_orm_makes_them(cast):
    def own(row):
        return {**vars(row), "_state": (row._state.adding, row._state.db)}

    def sheets(campaign_id):
        return Character.objects.filter(campaign=campaign_id).defer("name").order_by("pk")

    Character.objects.update(values={"notes": 'Фёдор "🎲"', "odd": [1.0, 10**30, None, {}]})
    made, expected = (list(map(own, find(cast.campaign.pk))) for find in (prepared(sheets), sheets))
    assert [repr(sorted(each.items())) for each in made] == [repr(sorted(each.items())) for each in expected]
