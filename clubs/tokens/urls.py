from django.urls import path

from clubs.tokens import api, views

pages = [
    path("tokens/", views.tokens, name="tokens"),
    path("tokens/<uuid:token_id>/revoke/", views.revoke, name="revoke_token"),
]

routes = [
    path("tokens/", api.Tokens.as_view()),
    path("tokens/<uuid:token_id>/", api.OneToken.as_view()),
]
