"""The installation's own page and routes: health, verifying and rebuilding."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import permissions
from clubs.access.routes import Route, reads
from clubs.pages import run_button_once
from frame.api import PlainSerializer
from ledger import jobs
from ledger.feed.streams import live_page
from ledger.forms import SITE
from ledger.models import Job, Stream
from ledger.serializers import JobSerializer, job_data
from paiju.operations.scopes import of_jobs

_KINDS = ("verify", "rebuild")


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Stream.objects.exists()
    except DatabaseError:
        return HttpResponse("no database\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@login_not_required
@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "operations/robots.txt", content_type="text/plain")


@live_page(of_jobs)
def ledger_page(request: HttpRequest) -> HttpResponse:
    permissions.require_administrator(permissions.actor_of(request.user))
    if request.POST.get("kind") in _KINDS:
        run_button_once(request, SITE, lambda: jobs.enqueue(request.POST["kind"]))
        return redirect("ledger")
    recent = list(Job.objects.filter(kind__in=_KINDS).reverse()[:10])
    context = {
        **Stream.objects.aggregate(streams=Count("id"), events=Sum("length", default=0)),
        "jobs": [(job, jobs.told_of(job)) for job in recent],
    }
    return render(request, "operations/ledger.html", context)


class NewJobSerializer(PlainSerializer):
    kind = serializers.ChoiceField(_KINDS)


class Jobs(Route):
    @reads("Start a job", {202: JobSerializer}, request=NewJobSerializer)
    def post(self, request: Request) -> Response:
        permissions.require_administrator(self.actor)
        return Response(job_data(jobs.enqueue(self.given(NewJobSerializer)["kind"])), 202)


class OneJob(Route):
    @reads("A job's progress and result", JobSerializer)
    def get(self, request: Request, job_id: UUID) -> Response:
        permissions.require_administrator(self.actor)
        return Response(job_data(get_object_or_404(Job, id=job_id)))
