from django.urls import URLPattern, URLResolver, include, path

from campaigns.api import campaign as campaign_api
from campaigns.api import cover as cover_api
from campaigns.api import feed
from campaigns.api import pause as pause_api
from campaigns.api import people as people_api
from campaigns.api import reference as reference_api
from campaigns.pictures import MAX_BODY
from campaigns.views import campaign, cover, history, pause, people, reference
from core.middleware_marks import body_limit

pages: list[URLPattern | URLResolver] = [
    path("", campaign.home, name="home"),
    path("campaigns/new/", campaign.create, name="create-campaign"),
    path("join/<slug:code>/", people.join, name="join"),
    path("join/<slug:code>/cover/", cover.on_invitation, name="invitation-cover"),
    path("invites/<slug:code>/revoke/", people.revoke_invite, name="revoke-invite"),
    path(
        "campaigns/<int:campaign_id>/",
        include(
            [
                path("settings/", campaign.settings, name="settings"),
                path("change/", campaign.change, name="change-campaign"),
                path("cover/", cover.cover, name="cover"),
                path("archive/", campaign.archive, name="archive-campaign"),
                path("delete/", campaign.delete, name="delete-campaign"),
                path("rules/", reference.reference, name="reference"),
                path("pause/", pause.raise_pause, name="raise-pause"),
                path("pause/lift/", pause.lift_pause, name="lift-pause"),
                path("history/", history.history, name="history"),
                path("undo/<int:number>/", history.undo, name="undo"),
                path("people/", people.people, name="people"),
                path("people/invite/", people.invite, name="invite"),
                path("people/<int:member_id>/role/", people.change_role, name="change-role"),
                path("people/<int:member_id>/remove/", people.remove, name="remove-member"),
            ]
        ),
    ),
]

routes: list[URLPattern | URLResolver] = [
    path("campaigns/", campaign_api.Campaigns.as_view(), name="campaigns"),
    path("invites/<slug:code>/", people_api.InviteDetail.as_view(), name="invite"),
    path("invites/<slug:code>/accept/", people_api.AcceptInvite.as_view(), name="accept-invite"),
    path(
        "campaigns/<int:campaign_id>/",
        include(
            [
                path("", campaign_api.CampaignDetail.as_view(), name="campaign"),
                path("cover/", body_limit(MAX_BODY)(cover_api.Cover.as_view()), name="cover"),
                path("rules/", reference_api.Reference.as_view(), name="reference"),
                path("pause/", pause_api.Pause.as_view(), name="pause"),
                path("members/", people_api.Members.as_view(), name="members"),
                path("members/<int:member_id>/", people_api.MemberDetail.as_view(), name="member"),
                path("invites/", people_api.Invites.as_view(), name="invites"),
                path("events/", feed.Feed.as_view(), name="events"),
                path("events/<int:number>/undo/", feed.Undo.as_view(), name="undo"),
            ]
        ),
    ),
]
