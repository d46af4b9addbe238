from typing import Any

from django.forms import BoundField, Widget
from django.forms.renderers import TemplatesSetting


class UncutField(BoundField):
    """With `maxlength`, a browser would cut a pasted text in silence. The form refuses it instead."""

    def build_widget_attrs(self, attrs: dict[str, Any], widget: Widget | None = None) -> dict[str, Any]:
        return super().build_widget_attrs(attrs, widget) | {"maxlength": False}


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = UncutField
