from django.contrib.auth.views import LogoutView
from django.urls import include, path

from clubs import account_views, api, views
from clubs.members import urls as members

_CLUB = "clubs/<uuid:club_id>/"

pages = [
    path("sign-in/", account_views.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("password/", account_views.ChangePassword.as_view(), name="password"),
    path("join/<slug:token>/", account_views.invitation, name="invitation"),
    path("clubs/new/", views.new_club, name="new_club"),
    path(f"{_CLUB}name/", views.rename_club, name="rename_club"),
    path(f"{_CLUB}staff/", views.staff, name="staff"),
    path(f"{_CLUB}staff/<uuid:account_id>/revoke/", views.revoke_role, name="revoke_role"),
    path(
        f"{_CLUB}invitations/<uuid:invitation_id>/withdraw/",
        views.withdraw_invitation,
        name="withdraw_invitation",
    ),
    path(_CLUB, include(members.pages)),
]

routes = [
    path("me/", api.Me.as_view()),
    path("invitations/<slug:token>/accept/", api.Acceptance.as_view()),
    path("clubs/", api.Clubs.as_view()),
    path(_CLUB, api.OneClub.as_view()),
    path(f"{_CLUB}invitations/", api.Invitations.as_view()),
    path(f"{_CLUB}staff/", api.Staff.as_view()),
    path(f"{_CLUB}staff/<uuid:account_id>/", api.OnePost.as_view()),
    path(_CLUB, include(members.routes)),
]
