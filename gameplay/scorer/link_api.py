from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import Route, reads
from frame.api import PlainSerializer
from gameplay.links.commands import revoke_table_link, table_paths
from gameplay.matches.queries import match_to_referee


class TableLinkSerializer(PlainSerializer):
    path = serializers.CharField(help_text="The scorer's page, on this same site.")


class TableLink(Route):
    @reads("The table's link, which its QR code holds", TableLinkSerializer, request=None)
    def post(self, request: Request, match_id: UUID) -> Response:
        match = match_to_referee(self.actor, match_id)
        return Response({"path": table_paths(self.actor, [match])[match_id]})

    @reads("Revoke the table's link", {204: None})
    def delete(self, request: Request, match_id: UUID) -> Response:
        revoke_table_link(self.actor, match_to_referee(self.actor, match_id))
        return Response(status=204)
