from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import access, actions, links
from accounts.forms import ChangePasswordForm
from accounts.models import Token, User
from accounts.scopes import Unlimited
from core.middleware_marks import holding_secret


def validated(serializer: type[serializers.BaseSerializer[Any]], request: Request) -> dict[str, Any]:
    body = serializer(data=request.data, partial=request.method == "PATCH")
    body.is_valid(raise_exception=True)
    return dict(body.validated_data)


class ProfileSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["id", "username", "display_name", "language", "time_zone", "theme", "is_owner"]
        read_only_fields = ["username", "is_owner"]


class AccountSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["id", "username", "display_name", "is_owner", "joined_at"]


class PasswordSerializer(serializers.Serializer[Any]):
    current_password = serializers.CharField(required=False, trim_whitespace=False)
    password = serializers.CharField(trim_whitespace=False)


class TokenSerializer(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields = ["id", "name", "read_only", "campaign", "expires_at", "created_at", "last_used_at"]


class TokenWishSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=60)
    read_only = serializers.BooleanField(default=False)  # type: ignore[assignment]
    campaign = serializers.IntegerField(
        allow_null=True, default=None, help_text="The only one that it reaches."
    )
    days = serializers.IntegerField(
        min_value=1, max_value=3650, allow_null=True, default=None, help_text="Until it expires."
    )


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Shown this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class LinkSerializer(serializers.Serializer[Any]):
    url = serializers.URLField()


class Profile(APIView):
    is_account_wide = True

    @extend_schema(responses=ProfileSerializer)
    def get(self, request: Request) -> Response:
        """The account that the token belongs to."""
        return Response(ProfileSerializer(access.user_of(request)).data)

    @extend_schema(request=ProfileSerializer, responses=ProfileSerializer)
    def patch(self, request: Request) -> Response:
        actions.update_profile(access.user_of(request), **validated(ProfileSerializer, request))
        return self.get(request)


class Password(APIView):
    permission_classes = [Unlimited]

    @extend_schema(request=PasswordSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Change the password, which signs out every browser. Tokens keep working."""
        user = access.user_of(request)
        form = ChangePasswordForm(user, validated(PasswordSerializer, request))
        if not form.is_valid():
            raise serializers.ValidationError(dict[str, Any](form.errors))
        actions.set_password(user, form.cleaned_data["password"])
        return Response(status=204)


class Tokens(ListAPIView[Token]):
    permission_classes = [Unlimited]

    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        return access.user_of(self.request).tokens.all()

    @extend_schema(request=TokenWishSerializer, responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        token, secret = actions.create_token(
            access.user_of(request), **validated(TokenWishSerializer, request)
        )
        return holding_secret(Response({**TokenSerializer(token).data, "token": secret}, status=201))


class TokenDetail(APIView):
    permission_classes = [Unlimited]

    @extend_schema(responses={204: None})
    def delete(self, request: Request, token_id: int) -> Response:
        """Revoke a token, and close the sockets that it opened."""
        actions.revoke_token(access.token_for(access.user_of(request), token_id))
        return Response(status=204)


class Accounts(ListAPIView[User]):
    """Every account on the server, for its owner."""

    permission_classes = [Unlimited]

    serializer_class = AccountSerializer

    def get_queryset(self) -> QuerySet[User]:
        return access.accounts_for(access.user_of(self.request))


class ResetLink(APIView):
    permission_classes = [Unlimited]

    @extend_schema(request=None, responses={201: LinkSerializer})
    def post(self, request: Request, account_id: int) -> Response:
        """For the server's owner: a link that sets the account's password, once, within three days."""
        account = access.account_for(access.user_of(request), account_id)
        return holding_secret(Response({"url": links.password_link(account)}, status=201))
