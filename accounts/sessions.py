"""Django's sessions and users, read by prepared queries."""

from datetime import datetime

from django.contrib.auth import backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from core.prepared import prepared


@prepared
def _session(key: str | None, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now).only("session_data")


@prepared
def _user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        if found := _session(self.session_key, timezone.now()):
            return found[0]
        self._session_key = None
        return None


class ModelBackend(backends.ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(iter(_user(user_id)), None)
