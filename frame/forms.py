"""The base form, and the renderer that gives every form the same layout."""

from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting


class BoundField(forms.BoundField):
    def build_widget_attrs(self, attrs: Any, widget: Any = None) -> Any:
        # After Back, a browser would tick a list's boxes again by position, whatever they now are.
        is_list = isinstance(self.field.widget, forms.RadioSelect)
        return super().build_widget_attrs(
            attrs | ({"autocomplete": "off"} if is_list else {}), widget
        )


class Renderer(TemplatesSetting):
    bound_field_class = BoundField
    form_template_name = "frame/form.html"


class PageForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    @property
    def status(self) -> int:
        return 400 if self.is_bound and self.errors else 200
