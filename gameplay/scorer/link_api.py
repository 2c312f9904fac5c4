from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import reads
from frame.api import PlainSerializer
from gameplay.links.commands import revoke_table_link, table_paths
from gameplay.matches.api import MatchRoute


class TableLinkSerializer(PlainSerializer):
    path = serializers.CharField(help_text="The scorer's page, on this same site.")


class TableLink(MatchRoute):
    @reads("The table's link, which its QR code holds", TableLinkSerializer, request=None)
    def post(self, request: Request, match_id: UUID) -> Response:
        return Response({"path": table_paths(self.actor, [self.viewer().match])[match_id]})

    @reads("Revoke the table's link", {204: None})
    def delete(self, request: Request, match_id: UUID) -> Response:
        revoke_table_link(self.actor, self.viewer().match)
        return Response(status=204)
