from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.utils.translation import gettext_lazy as _

from clubs.accounts.invitations import LONGEST_PASSWORD
from clubs.accounts.passwords import set_password
from clubs.models import LONGEST_NAME, LONGEST_TITLE, Role
from frame.forms import PageForm
from ledger.forms import CommandForm

_PASSWORD_HINT = _("At least 8 characters, and not only digits.")


class PasswordForm(PageForm, auth_forms.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = _PASSWORD_HINT
        self.fields["old_password"].help_text = _(
            "Changing it also ends your API tokens, and your unused invitations for officials."
        )

    def save(self, commit: bool = True) -> Any:
        set_password(self.user, self.cleaned_data["new_password1"])
        return self.user


class SignInForm(PageForm, auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("The username or the password is wrong."),
    }


class SignUpForm(PageForm):
    username = auth_forms.UsernameField(
        label=_("Username"),
        max_length=LONGEST_NAME,
        help_text=_("Your name in Chinese characters will do."),
    )
    password = forms.CharField(
        label=_("Password"),
        max_length=LONGEST_PASSWORD,
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
        help_text=_PASSWORD_HINT,
    )
    again = forms.CharField(
        label=_("The password again"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if again != self.data.get("password"):
            raise forms.ValidationError(_("The two passwords differ."))
        return again


class ClubForm(CommandForm):
    name = forms.CharField(label=_("Club name"), max_length=LONGEST_TITLE)


class InvitationForm(CommandForm):
    role = forms.ChoiceField(label=_("Role"), initial=Role.REFEREE)

    def __init__(self, *args: Any, roles: list[Role], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["role"].choices = [(role.value, role.label) for role in roles]  # type: ignore[attr-defined]
