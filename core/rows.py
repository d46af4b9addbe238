from django.db.models import Model


def state_of(row: Model) -> str:
    """All that is loaded of a row, as the key of something drawn from it."""
    loaded = vars(row)
    return repr([loaded.get(field.attname) for field in row._meta.concrete_fields])
