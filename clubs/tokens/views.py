from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs.access.permissions import actor_of
from clubs.models import LONGEST_NAME
from clubs.pages import posted, run_button_once
from clubs.tokens import commands
from clubs.tokens.models import Scope
from ledger.forms import SITE, CommandForm


class TokenForm(CommandForm):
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
    actor, form = actor_of(request.user), TokenForm(posted(request))

    def issue(data: dict[str, Any]) -> None:
        # Shown once on the next page, so that reloading makes no further token.
        _token, secret = commands.issue_token(actor, data["name"], data["scope"], data["days"])
        request.session["token_secret"] = secret

    if form.run_once(actor, SITE, issue):
        return redirect("tokens")
    secret = request.session.pop("token_secret", "")
    context = {"tokens": commands.tokens_of(actor), "form": form, "secret": secret}
    return render(request, "tokens/tokens.html", context, status=form.status)


@require_POST
def revoke(request: HttpRequest, token_id: UUID) -> HttpResponse:
    actor, done = actor_of(request.user), gettext("The token is revoked.")
    run_button_once(request, SITE, lambda: commands.revoke_token(actor, token_id), done)
    return redirect("tokens")
