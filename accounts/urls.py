from django.urls import path

from accounts import api
from accounts.mail import api as mail_api
from accounts.views import entry, mail, profile

pages = [
    path("sign-in/", entry.SignIn.as_view(), name="sign-in"),
    path("sign-up/", entry.sign_up, name="sign-up"),
    path("sign-out/", entry.sign_out, name="sign-out"),
    path("welcome/<str:code>/", entry.first_account, name="first-account"),
    path("set-password/<int:user_id>/<slug:code>/", entry.set_password, name="set-password"),
    path("demo/<str:code>/", entry.demo_sign_in, name="demo-sign-in"),
    path("profile/", profile.profile, name="profile"),
    path("profile/password/", profile.password, name="password"),
    path("profile/email/", mail.mailbox, name="email"),
    path("profile/email/confirmation/", mail.confirm_again, name="confirm-email-again"),
    path("email/confirm/<str:code>/", mail.confirm, name="confirm-email"),
    path("email/unsubscribe/<str:code>/", mail.unsubscribe, name="unsubscribe"),
    path("profile/tokens/", profile.tokens, name="tokens"),
    path("profile/tokens/<int:token_id>/revoke/", profile.revoke_token, name="revoke-token"),
    path("accounts/", profile.accounts, name="accounts"),
    path("accounts/<int:account_id>/reset-link/", profile.reset_link, name="reset-link"),
]

routes = [
    path("me/", api.Profile.as_view(), name="me"),
    path("me/password/", api.Password.as_view(), name="password"),
    path("me/email/", mail_api.Email.as_view(), name="email"),
    path("me/email/confirmation/", mail_api.Confirmation.as_view(), name="email-confirmation"),
    path("tokens/", api.Tokens.as_view(), name="tokens"),
    path("tokens/<int:token_id>/", api.TokenDetail.as_view(), name="token"),
    path("accounts/", api.Accounts.as_view(), name="accounts"),
    path("accounts/<int:account_id>/reset-link/", api.ResetLink.as_view(), name="reset-link"),
]
