"""Downloading and erasing one person's data."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs import queries
from clubs.access import permissions
from clubs.access.permissions import May, actor_of
from clubs.members import premises
from clubs.members.people import profile_in
from clubs.models import Profile
from clubs.names.pinyin import plain, reading_of
from clubs.pages import club_context, posted
from clubs.privacy import erasing, exporting
from ledger.forms import CommandForm


class ErasureForm(CommandForm):
    name = forms.CharField(
        label=gettext_lazy("To confirm, type their name or its pinyin"),
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
    )

    def __init__(self, data: Any, profile: Profile) -> None:
        super().__init__(
            data, rests_on=lambda: premises.of_identity(profile_in(profile.club, profile.pk))
        )
        self._person = profile.person

    def clean_name(self) -> str:
        name, typed = self._person.name, plain(self.cleaned_data["name"])
        if typed not in (plain(name), plain(reading_of(name, self._person.reading))):
            raise forms.ValidationError(gettext_lazy("That is not this person's name."))
        return typed


@never_cache
@require_safe
def export_member(request: HttpRequest, club_id: UUID, person_id: UUID) -> HttpResponse:
    return JsonResponse(
        exporting.data_of(actor_of(request.user), club_id, person_id),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": f'attachment; filename="person-{person_id.hex[:8]}.json"'},
    )


@never_cache
def erase_member(request: HttpRequest, club_id: UUID, person_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = queries.club_for(actor, club_id, May.ORGANIZE)
    profile = profile_in(club_id, person_id)
    form = ErasureForm(posted(request), profile)
    if answer := form.run(actor, lambda ctx, data: erasing.erase(ctx, club_id, person_id)):
        messages.success(request, _("Erased. Their results now read “%(name)s”.") % answer)
        if permissions.may(actor, May.SEE_CLUB, club_id):
            return redirect("members", club_id)
        return redirect("home")
    context = {
        **club_context(actor, club, "members"),
        "member": profile,
        "lookalikes": erasing.lookalikes_of(profile),
        "form": form,
    }
    return render(request, "privacy/erase.html", context, status=form.status)
