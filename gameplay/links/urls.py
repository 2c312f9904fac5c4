from django.urls import path

from gameplay.links import api, views

_LINK = "matches/<uuid:match_id>/link/"

pages = [
    path(_LINK, views.table_code, name="table_code"),
    path(f"{_LINK}revoke/", views.revoke, name="revoke_table_link"),
]
routes = [path(_LINK, api.TableLink.as_view())]
