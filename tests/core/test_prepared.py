import pytest
from django.db import DataError, connection, transaction

from characters.models import Character
from core.prepared import prepared, run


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


def test_its_rows_are_as_the_orm_makes_them(cast):
    def own(row):
        return {**vars(row), "_state": (row._state.adding, row._state.db)}

    def sheets(campaign_id):
        return Character.objects.filter(campaign=campaign_id).defer("name").order_by("pk")

    Character.objects.update(values={"notes": 'Фёдор "🎲"', "odd": [1.0, 10**30, None, {}]})
    made, expected = (list(map(own, find(cast.campaign.pk))) for find in (prepared(sheets), sheets))
    assert [repr(sorted(each.items())) for each in made] == [repr(sorted(each.items())) for each in expected]
