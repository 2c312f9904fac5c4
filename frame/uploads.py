"""The box for a file that has a limit on its size."""

from typing import Any

from django import forms


def limited_file_field(limit: int, too_large: Any, **options: Any) -> forms.FileField:
    """The page's script says `too_large` before sending. Whoever reads the file checks again."""
    widget = forms.FileInput(attrs={"data-limit": limit, "data-too-large": too_large})
    return forms.FileField(widget=widget, **options)
