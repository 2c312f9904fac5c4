from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs.access.permissions import actor_of
from clubs.models import LONGEST_NAME
from clubs.pages import posted
from clubs.tokens import commands
from clubs.tokens.models import Scope
from frame.forms import PageForm
from frame.refusals import Refused


class TokenForm(PageForm):
    name = forms.CharField(label=_("What it is for"), max_length=LONGEST_NAME)
    scope = forms.ChoiceField(label=_("What it may do"), choices=Scope.choices)
    days = forms.IntegerField(
        label=_("Days until it expires"),
        min_value=1,
        max_value=commands.MOST_DAYS,
        initial=commands.USUAL_DAYS,
    )


@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    actor, form, secret = actor_of(request.user), TokenForm(posted(request)), ""
    if form.is_valid():
        try:
            secret = commands.issue_token(actor, **form.cleaned_data)[1]
            form = TokenForm()
        except Refused as refusal:
            form.add_error(None, refusal.say(gettext))
    context = {"tokens": commands.tokens_of(actor), "form": form, "secret": secret}
    return render(request, "tokens/tokens.html", context, status=form.status)


@require_POST
def revoke(request: HttpRequest, token_id: UUID) -> HttpResponse:
    commands.revoke_token(actor_of(request.user), token_id)
    messages.success(request, gettext("The token is revoked."))
    return redirect("tokens")
