"""Signing in, and following an invitation."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs.accounts import invitations
from clubs.accounts.forms import PasswordForm, SignInForm, SignUpForm
from clubs.models import Account, Invitation, username_key
from clubs.pages import posted
from frame.addresses import is_loopback
from frame.errors import error_page
from frame.qr_codes import qr_code
from frame.refusals import Refused


class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(no_accounts=not Account.objects.exists(), **kwargs)


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "frame/form_page.html"
    form_class = PasswordForm
    title = gettext_lazy("Change the password")
    success_url = reverse_lazy("home")
    success_message = gettext_lazy("The password is changed.")


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Sign-in ignores case, so the count of wrong passwords must too."""
    username = (credentials or request.POST).get("username") or ""
    return username_key(username).replace("\0", "")[:255]


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    title = gettext("Too many wrong passwords.")
    advice = gettext("Wait ten minutes, then try again.")
    response = error_page(request, 429, "locked_out", title, advice)
    response["Retry-After"] = int(settings.AXES_COOLOFF_TIME.total_seconds())
    return response


@login_not_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    try:
        found = invitations.find(token)
    except Refused as refusal:
        advice = gettext("Sign in if it was you who used it. Otherwise ask for a new one.")
        return error_page(request, 410, refusal.code, refusal.say(gettext), advice)
    account = request.user if isinstance(request.user, Account) else None
    form = SignUpForm(None if account else posted(request))
    try:
        if account and request.method == "POST":
            return _welcome(request, invitations.accept(token, account))
        if form.is_valid():
            data = form.cleaned_data
            account, found = invitations.sign_up(token, data["username"], data["password"])
            login(request, account, "django.contrib.auth.backends.ModelBackend")
            return _welcome(request, found)
    except Refused as refusal:
        messages.error(request, refusal.say(gettext))
    context = {"invitation": found, "form": form}
    status = 400 if request.method == "POST" else 200
    return render(request, "accounts/invitation.html", context, status=status)


def _welcome(request: HttpRequest, used: Invitation) -> HttpResponse:
    messages.success(request, gettext("Welcome to Paiju."))
    return redirect("club", used.club_id) if used.club_id else redirect("home")


def keep_link(request: HttpRequest, token: str, page: str) -> None:
    """To be shown once at the address `page`, so that reloading makes no further link."""
    link = request.build_absolute_uri(reverse("invitation", args=[token]))
    request.session["links"] = {page: link}


def link_context(request: HttpRequest) -> dict[str, Any]:
    link = request.session.pop("links", {}).get(request.path)
    return {
        "link": link,
        "link_code": link and qr_code(link),
        "link_is_local": is_loopback(split_domain_port(request.get_host())[0]),
    }
