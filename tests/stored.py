"""Reads what is stored now, by prepared queries: the drivers of random play do so after every step."""

from functools import cache

from campaigns.models import Member
from core.prepared import prepared


def afresh(member):
    """With their campaign."""
    [found] = _member(member.pk)
    return found


def rows_of(model, campaign, *related):
    """All of them, oldest first, whether or not they are gone."""
    return _rows(model, related)(campaign.pk)


def columns_of(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


@prepared
def _member(pk):
    return Member.objects.select_related("campaign").filter(pk=pk)


@cache
def _rows(model, related):
    rows = model._base_manager.select_related(*related) if related else model._base_manager
    return prepared(lambda campaign_id: rows.filter(campaign=campaign_id).order_by("pk"))
