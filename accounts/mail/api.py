from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import mailbox_of, user_of
from accounts.api import validated
from accounts.mail import actions
from accounts.mail.addresses import MAX_LENGTH
from accounts.models import Mailbox, Topic
from accounts.scopes import Unlimited
from core.serializers import BoundedListField


class MailboxSerializer(serializers.Serializer[Any]):
    available = serializers.SerializerMethodField(help_text="Whether this server sends e-mail.")
    address = serializers.CharField(max_length=MAX_LENGTH, allow_blank=True, help_text="Empty for none.")
    confirmed = serializers.BooleanField(read_only=True)
    topics = BoundedListField(child=serializers.ChoiceField(Topic.choices), max_length=len(Topic))
    failures = serializers.IntegerField(read_only=True, help_text="Tries in a row that have failed.")

    def get_available(self, mailbox: Mailbox) -> bool:
        return bool(settings.MAIL_RELAY)


class Email(APIView):
    permission_classes = [Unlimited]

    @extend_schema(responses=MailboxSerializer)
    def get(self, request: Request) -> Response:
        """Where you are written to, and about what."""
        return Response(MailboxSerializer(mailbox_of(user_of(request))).data)

    @extend_schema(request=MailboxSerializer, responses=MailboxSerializer)
    def patch(self, request: Request) -> Response:
        """A new address is sent a link, and nothing else until that is opened."""
        mailbox = actions.change_mailbox(user_of(request), **validated(MailboxSerializer, request))
        return Response(MailboxSerializer(mailbox).data)


class Confirmation(APIView):
    permission_classes = [Unlimited]

    @extend_schema(request=None, responses={202: MailboxSerializer})
    def post(self, request: Request) -> Response:
        """Send the link that confirms the address again."""
        return Response(MailboxSerializer(actions.confirm_again(user_of(request))).data, status=202)
