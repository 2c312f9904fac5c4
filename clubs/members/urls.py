"""Below a club's address."""

from django.urls import path

from clubs.members import api, list_views, views

_ONE = "members/<uuid:person_id>/"
_MERGE = f"{_ONE}merge/<uuid:duplicate_id>/"

pages = [
    path("members/", list_views.members, name="members"),
    path("members/new/", list_views.new_member, name="new_member"),
    path("members/columns/", list_views.own_columns, name="member_columns"),
    path(_ONE, views.member, name="member"),
    path(f"{_ONE}remove/", views.remove_member, name="remove_member"),
    path(f"{_ONE}rejoin/", views.rejoin_member, name="rejoin_member"),
    path(f"{_ONE}public/", views.set_public, name="set_public"),
    path(f"{_ONE}invite/", views.invite_member, name="invite_member"),
    path(f"{_ONE}unlink/", views.unlink_account, name="unlink_account"),
    path(f"{_ONE}merge/", views.find_duplicate, name="find_duplicate"),
    path(_MERGE, views.merge, name="merge"),
    path(f"{_MERGE}undo/", views.undo_merge, name="undo_merge"),
    path(f"{_ONE}data/", views.export_member, name="export_member"),
    path(f"{_ONE}erase/", views.erase_member, name="erase_member"),
]

routes = [
    path("members/", api.Members.as_view()),
    path("columns/", api.Columns.as_view()),
    path("columns/<int:number>/", api.OneColumn.as_view()),
    path(_ONE, api.OneMember.as_view()),
    path(f"{_ONE}rejoin/", api.Rejoining.as_view()),
    path(f"{_ONE}public/", api.Publicity.as_view()),
    path(f"{_ONE}account/", api.MembersAccount.as_view()),
    path(_MERGE, api.Merge.as_view()),
    path(f"{_ONE}data/", api.PersonalData.as_view()),
]
