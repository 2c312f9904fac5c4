import re
from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.utils.translation import gettext_lazy as _

from clubs.invitations import LONGEST_PASSWORD
from clubs.models import LONGEST_NAME, LONGEST_TITLE, Role
from frame.forms import PageForm
from ledger.forms import CommandForm

# A plain comma parts Chinese names only: "Smith, Jo" is one person.
_BETWEEN_NAMES = r"[\r\n、，；;]|(?<=[\u3400-\u9fff]),"
_PASSWORD_HINT = _("At least 8 characters, and not only digits.")


class PasswordForm(auth_forms.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["new_password1"].help_text = _PASSWORD_HINT


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("The username or the password is wrong."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)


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


class MembersForm(CommandForm):
    names = forms.CharField(
        label=_("Names"),
        widget=forms.Textarea(attrs={"rows": 6}),
        help_text=_("One on each line. A column pasted from Excel works."),
    )
    namesakes = forms.BooleanField(
        label=_("A name that is already on the list is another person"), required=False
    )

    def clean_names(self) -> list[str]:
        text = self.cleaned_data["names"]
        if any("\t" in line.strip() for line in text.splitlines()):
            raise forms.ValidationError(_("This has several columns. Paste the names alone."))
        return [name for name in re.split(_BETWEEN_NAMES, text) if name.strip()]


class MemberForm(CommandForm):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)


class InvitationForm(PageForm):
    role = forms.ChoiceField(label=_("Role"), initial=Role.REFEREE)

    def __init__(self, *args: Any, roles: list[Role], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["role"].choices = [(role.value, role.label) for role in roles]  # type: ignore[attr-defined]
