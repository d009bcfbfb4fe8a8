from django.urls import path

from accounts.pages import account, consent, entrance, from_emails, oauth

urlpatterns = [
    path("account", account.overview, name="account"),
    path("account/sign-in", entrance.sign_in, name="sign-in"),
    path("account/sign-up", entrance.sign_up, name="sign-up"),
    path("account/sign-out", entrance.sign_out, name="sign-out"),
    path("account/forgot", entrance.forgot, name="forgot"),
    path("account/password", account.change_password, name="change-password"),
    path("account/apps/<int:app_id>/revoke", account.revoke_app, name="revoke-app"),
    path("account/export", account.export, name="export"),
    path("account/delete", account.delete, name="delete-account"),
    path("account/confirm/<str:token>", from_emails.confirm),
    path("account/unsubscribe/<str:token>", from_emails.unsubscribe),
    path("account/reset/<str:token>", from_emails.reset),
    path("oauth/authorize", consent.authorize, name="oauth-authorize"),
    path("oauth/token", oauth.token, name="oauth-token"),
    path("oauth/revoke", oauth.revoke, name="oauth-revoke"),
    path(".well-known/oauth-authorization-server", oauth.metadata),
]
