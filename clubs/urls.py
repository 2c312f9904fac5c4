from django.contrib.auth.views import LogoutView
from django.urls import path

from clubs.accounts import views as accounts
from clubs.administration import api as administration_api
from clubs.administration import site_api, site_views
from clubs.administration import views as administration
from clubs.members import api as members_api
from clubs.members import list_views
from clubs.members import views as members
from clubs.privacy import api, views
from clubs.rosters import api as rosters_api
from clubs.rosters import views as rosters
from clubs.tokens import api as tokens_api
from clubs.tokens import views as tokens

_CLUB = "clubs/<uuid:club_id>/"
_MEMBER = f"{_CLUB}members/<uuid:person_id>/"

pages = [
    path("sign-in/", accounts.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("password/", accounts.ChangePassword.as_view(), name="password"),
    path("join/<slug:token>/", accounts.invitation, name="invitation"),
    path("clubs/", site_views.all_clubs, name="all_clubs"),
    path(f"{_CLUB}status/", site_views.club_status, name="club_status"),
    path(f"{_CLUB}owner-invitation/", site_views.invite_owner, name="invite_owner"),
    path(f"{_CLUB}close/", site_views.set_closed, {"closed": True}, name="close_club"),
    path(f"{_CLUB}reopen/", site_views.set_closed, {"closed": False}, name="reopen_club"),
    path(f"{_CLUB}delete/", site_views.delete_club, name="delete_club"),
    path("clubs/new/", administration.new_club, name="new_club"),
    path(f"{_CLUB}name/", administration.rename_club, name="rename_club"),
    path(f"{_CLUB}staff/", administration.staff, name="staff"),
    path(f"{_CLUB}staff/<uuid:account_id>/revoke/", administration.revoke_role, name="revoke_role"),
    path(
        f"{_CLUB}invitations/<uuid:invitation_id>/withdraw/",
        administration.withdraw_invitation,
        name="withdraw_invitation",
    ),
    path(f"{_CLUB}members/", list_views.members, name="members"),
    path(f"{_CLUB}members/new/", list_views.new_member, name="new_member"),
    path(f"{_CLUB}members/columns/", list_views.own_columns, name="member_columns"),
    path(_MEMBER, members.member, name="member"),
    path(f"{_MEMBER}remove/", members.remove_member, name="remove_member"),
    path(f"{_MEMBER}rejoin/", members.rejoin_member, name="rejoin_member"),
    path(f"{_MEMBER}public/", members.set_public, name="set_public"),
    path(f"{_MEMBER}invite/", members.invite_member, name="invite_member"),
    path(f"{_MEMBER}unlink/", members.unlink_account, name="unlink_account"),
    path(f"{_MEMBER}merge/", members.find_duplicate, name="find_duplicate"),
    path(f"{_MEMBER}merge/<uuid:duplicate_id>/", members.merge, name="merge"),
    path(f"{_MEMBER}merge/<uuid:duplicate_id>/undo/", members.undo_merge, name="undo_merge"),
    path(f"{_MEMBER}data/", views.export_member, name="export_member"),
    path(f"{_MEMBER}erase/", views.erase_member, name="erase_member"),
    path(f"{_CLUB}members/import/", rosters.import_members, name="import_members"),
    path(f"{_CLUB}members.<str:kind>", rosters.export_members, name="export_members"),
    path("tokens/", tokens.tokens, name="tokens"),
    path("tokens/<uuid:token_id>/revoke/", tokens.revoke, name="revoke_token"),
]

routes = [
    path("all-clubs/", site_api.AllClubs.as_view()),
    path(f"{_CLUB}owner-invitation/", site_api.OwnerInvitation.as_view()),
    path(f"{_CLUB}closing/", site_api.Closing.as_view()),
    path("me/", administration_api.Me.as_view()),
    path("invitations/<slug:token>/accept/", administration_api.Acceptance.as_view()),
    path("clubs/", administration_api.Clubs.as_view()),
    path(_CLUB, administration_api.OneClub.as_view()),
    path(f"{_CLUB}invitations/", administration_api.Invitations.as_view()),
    path(f"{_CLUB}staff/", administration_api.Staff.as_view()),
    path(f"{_CLUB}staff/<uuid:account_id>/", administration_api.StaffMember.as_view()),
    path(f"{_CLUB}members/", members_api.Members.as_view()),
    path(f"{_CLUB}columns/", members_api.Columns.as_view()),
    path(f"{_CLUB}columns/<int:number>/", members_api.OneColumn.as_view()),
    path(_MEMBER, members_api.OneMember.as_view()),
    path(f"{_MEMBER}rejoin/", members_api.Rejoining.as_view()),
    path(f"{_MEMBER}public/", members_api.Publicity.as_view()),
    path(f"{_MEMBER}account/", members_api.MembersAccount.as_view()),
    path(f"{_MEMBER}merge/<uuid:duplicate_id>/", members_api.Merge.as_view()),
    path(f"{_MEMBER}data/", api.PersonalData.as_view()),
    path(f"{_MEMBER}erasure/", api.PersonErasure.as_view()),
    path(f"{_CLUB}members/import/", rosters_api.RosterImport.as_view()),
    path(f"{_CLUB}members/import/preview/", rosters_api.RosterPreview.as_view()),
    path(f"{_CLUB}members.<str:kind>", rosters_api.MembersFile.as_view()),
    path("tokens/", tokens_api.Tokens.as_view()),
    path("tokens/<uuid:token_id>/", tokens_api.OneToken.as_view()),
]
