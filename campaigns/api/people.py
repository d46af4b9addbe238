from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import user_of
from accounts.api import validated
from campaigns import access, actions
from campaigns.actions.people import MAX_INVITE_DAYS
from campaigns.api.campaign import CampaignSerializer
from campaigns.live.presence import with_presence
from campaigns.models import Invite, Member, Role


class MemberSerializer(serializers.ModelSerializer[Member]):
    name = serializers.CharField(read_only=True)
    here = serializers.BooleanField(
        read_only=True, help_text="Whether they have a page of the campaign open."
    )

    class Meta:
        model = Member
        fields = ["id", "name", "role", "here"]


class InviteSerializer(serializers.ModelSerializer[Invite]):
    url = serializers.URLField(read_only=True)

    class Meta:
        model = Invite
        fields = ["code", "url", "role", "expires_at"]


class NewInviteSerializer(serializers.Serializer[Any]):
    role = serializers.ChoiceField(Role.choices, default=Role.PLAYER.value)
    days = serializers.IntegerField(min_value=1, max_value=MAX_INVITE_DAYS, required=False)


class Members(ListAPIView[Member]):
    serializer_class = MemberSerializer

    def get_queryset(self) -> QuerySet[Member]:
        return with_presence(access.members_of(access.member_for(self.request, **self.kwargs).campaign))


class MemberDetail(APIView):
    @extend_schema(request=MemberSerializer, responses=MemberSerializer)
    def patch(self, request: Request, campaign_id: int, member_id: int) -> Response:
        member = access.gm_for(request, campaign_id)
        other = access.other_member(member, member_id)
        actions.change_role(member, member_id, validated(MemberSerializer, request).get("role", other.role))
        return Response(
            MemberSerializer(with_presence(access.members_of(member.campaign)).get(pk=member_id)).data
        )

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, member_id: int) -> Response:
        """Remove a member, or leave. Their characters and their words stay."""
        actions.remove_member(access.member_for(request, campaign_id), member_id)
        return Response(status=204)


class Invites(ListAPIView[Invite]):
    lets_in = True

    serializer_class = InviteSerializer

    def get_queryset(self) -> QuerySet[Invite]:
        return access.gm_for(self.request, **self.kwargs).campaign.invites.open()

    @extend_schema(request=NewInviteSerializer, responses={201: InviteSerializer})
    def post(self, request: Request, campaign_id: int) -> Response:
        invite = actions.invite(
            access.gm_for(request, campaign_id), **validated(NewInviteSerializer, request)
        )
        return Response(InviteSerializer(invite).data, status=201)


class InviteDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, code: str) -> Response:
        """Revoke an invitation. Those who joined by it stay."""
        invite = access.open_invite(code)
        actions.revoke_invite(access.member_for(request, invite.campaign_id), invite)
        return Response(status=204)


class AcceptInvite(APIView):
    is_account_wide = True

    @extend_schema(request=None, responses=CampaignSerializer)
    def post(self, request: Request, code: str) -> Response:
        return Response(CampaignSerializer(actions.accept_invite(user_of(request), code)).data)
