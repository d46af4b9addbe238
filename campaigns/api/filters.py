from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.request import Request

M = TypeVar("M", bound=Model)


class Filters(serializers.Serializer[Any]):
    """Query parameters, each with its lookup as its `source`. Leaving one out filters nothing."""

    @classmethod
    def narrow(cls, request: Request, rows: QuerySet[M]) -> QuerySet[M]:
        query = cls(data=request.query_params.dict())
        query.is_valid(raise_exception=True)
        return rows.filter(**query.validated_data)


def flag_in(request: Request, key: str) -> bool:
    """A query parameter that chooses another listing. It is read as a filter's would be."""
    try:
        return bool(serializers.BooleanField().to_internal_value(request.query_params.get(key) or False))
    except serializers.ValidationError as error:
        raise serializers.ValidationError({key: error.detail}) from error
