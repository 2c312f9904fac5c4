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
from frame.phrases import phrase
from ledger.forms import CommandForm
from ledger.versions import Premise


class ErasureForm(CommandForm):
    blot = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Tick where the name means this person"),
        help_text=gettext_lazy("There it becomes □□. What is not ticked stays as it is."),
        coerce=UUID,
        required=False,
        widget=forms.CheckboxSelectMultiple(attrs={"autocomplete": "off"}),
    )
    # No tick is sent for an empty box, so this says that the list was shown.
    listed = forms.BooleanField(widget=forms.HiddenInput, initial=True, required=False)
    name = forms.CharField(
        label=gettext_lazy("To confirm, type their name or its pinyin"),
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
    )

    def __init__(self, data: Any, actor: str, profile: Profile) -> None:
        mentions = erasing.mentions_of(actor, profile.club, profile.pk)
        super().__init__(
            data,
            initial={"blot": [each.id for each in mentions if each.suggested]},
            rests_on=lambda: _premises(actor, profile.club, profile.pk),
        )
        self._person = profile.person
        self.fields["blot"].choices = [  # type: ignore[attr-defined]
            (each.id, _("%(where)s: %(text)s") % {"where": each.where.say(_), "text": each.text})
            for each in mentions
        ]
        if not mentions:
            del self.fields["blot"]

    def chosen(self) -> list[UUID] | None:
        data = self.cleaned_data
        return data.get("blot", []) if data["listed"] or data.get("blot") else None

    def clean_name(self) -> str:
        name, typed = self._person.name, plain(self.cleaned_data["name"])
        if typed not in (plain(name), plain(reading_of(name, self._person.reading))):
            raise forms.ValidationError(gettext_lazy("That is not this person's name."))
        return typed


def _premises(actor: str, club: UUID, person: UUID) -> list[Premise]:
    texts = [(each.id, each.text) for each in erasing.mentions_of(actor, club, person)]
    label = phrase("Texts that hold the name")
    return [*premises.of_identity(profile_in(club, person)), Premise(label, len(texts), texts)]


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
    form = ErasureForm(posted(request), actor, profile)
    if answer := form.run(
        actor, lambda ctx, data: erasing.erase(ctx, club_id, person_id, form.chosen())
    ):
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
