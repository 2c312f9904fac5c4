from django.http import FileResponse
from django.utils.translation import gettext
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import permissions
from clubs.access.routes import Route, reads
from frame.api import PlainSerializer
from ledger import jobs
from ledger.serializers import JobSerializer, job_data
from paiju.backups import folder, restoring
from paiju.backups import jobs as backup_jobs
from paiju.backups.views import as_download, stored_backup


class BackupSerializer(PlainSerializer):
    name = serializers.CharField(source="path.stem")
    made = serializers.DateTimeField()
    occasion = serializers.ChoiceField([each.value for each in folder.Reason], source="reason")
    size = serializers.IntegerField(help_text="In bytes.")


class RestoringSerializer(PlainSerializer):
    replace = serializers.BooleanField(help_text="It must be true: all data is replaced.")


class RestoredSerializer(PlainSerializer):
    messages = serializers.ListField(child=serializers.CharField())


class Backups(Route):
    @reads("The backups that are kept, newest first", BackupSerializer(many=True))
    def get(self, request: Request) -> Response:
        permissions.require_administrator(self.actor)
        return Response(BackupSerializer(folder.backups_in(), many=True).data)

    @reads("Start a backup", {202: JobSerializer}, request=None)
    def post(self, request: Request) -> Response:
        permissions.require_administrator(self.actor)
        return Response(job_data(jobs.enqueue(backup_jobs.JOB)), 202)


class BackupFile(Route):
    @reads("Download a backup", {(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, name: str) -> FileResponse:
        permissions.require_administrator(self.actor)
        return as_download(name)


class Restoring(Route):
    @reads("Restore a backup that is kept", RestoredSerializer, request=RestoringSerializer)
    def post(self, request: Request, name: str) -> Response:
        permissions.require_administrator(self.actor)
        restored = restoring.restore_stored(stored_backup(name), **self.given(RestoringSerializer))
        return Response({"messages": [line.say(gettext) for line in restored.messages()]})
