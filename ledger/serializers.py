"""A job, as the API shows it."""

from typing import Any

from django.utils.translation import gettext
from rest_framework import serializers

from frame.api import PlainSerializer
from ledger.jobs import told_of, waiting_for
from ledger.models import Job


class JobSerializer(PlainSerializer):
    id = serializers.UUIDField()
    kind = serializers.CharField()
    state = serializers.ChoiceField(Job.State.values)
    runner = serializers.CharField(help_text="`thread` or `worker`, once it has started.")
    waiting = serializers.CharField(allow_null=True, help_text="Why it is still `queued`.")
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    sound = serializers.BooleanField(allow_null=True, help_text="What a finished `verify` found.")
    messages = serializers.ListField(child=serializers.CharField())


def job_data(job: Job) -> Any:
    messages = [line.say(gettext) for line in told_of(job)]
    waiting = reason.say(gettext) if (reason := waiting_for(job)) else None
    more = {"sound": (job.result or {}).get("sound"), "messages": messages, "waiting": waiting}
    return JobSerializer({**vars(job), **more}).data
