"""How forms look, and how a refused change finds its way back into its form.

A form stands beside its view, unless several modules use it. It takes `posted(request)` first,
then its subject. It only parses: the view calls the change, inside `refusals_on`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from django import forms
from django.core.files.base import ContentFile, File
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from scoring.refusals import RefusalError
from scoring.validation import REASON_LENGTH
from tournament.standings.values import TableStanding


class FormRenderer(TemplatesSetting):
    form_template_name = "pages/forms/form.html"
    field_template_name = "pages/forms/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """A refusal ends the block and becomes an error of the form, which keeps what was typed."""
    try:
        yield
    except RefusalError as refusal:
        field = refusal.field
        is_shown = field in form.fields and not form[str(field)].is_hidden
        form.add_error(field if is_shown else None, str(refusal))


class ReasonField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        defaults = {"label": _("Reason"), "help_text": _("Kept in the event's history.")}
        super().__init__(max_length=REASON_LENGTH, **defaults | kwargs)


class LinesField(forms.Field):
    """One entry a line, as typed or as pasted from a spreadsheet's column."""

    widget = forms.Textarea(attrs={"rows": 4})

    def to_python(self, value: Any) -> list[str]:
        return [line.strip() for line in (value or "").splitlines() if line.strip()]


class RewardsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> tuple[int, ...]:
        try:
            return tuple(map(int, re.findall(r"[^\s,，、;/]+", super().clean(value))))
        except ValueError:
            raise forms.ValidationError(_("Give whole numbers, such as 5, 3, 2, 1.")) from None


class ReasonForm(forms.Form):
    reason = ReasonField()


class RecordForm(forms.Form):
    record = forms.CharField(
        label=_("Paste the JSON"),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 8, "spellcheck": "false", "class": "code"}),
    )
    file = forms.FileField(label=_("Or choose a file"), required=False)

    def clean(self) -> None:
        is_pasted = bool(self.cleaned_data.get("record", "").strip())
        if not self.errors and is_pasted == bool(self.cleaned_data.get("file")):
            raise forms.ValidationError(_("Either paste the JSON or choose a file."))

    @cached_property
    def source(self) -> File[Any]:
        upload: File[Any] | None = self.cleaned_data["file"]
        return upload or ContentFile(self.cleaned_data["record"].encode())


class SheetForm(forms.Form):
    """Names the sheet that was on the screen, in case the table is reseated meanwhile."""

    sheet = forms.UUIDField(widget=forms.HiddenInput)

    def __init__(self, data: Any, table: TableStanding, **initial: object) -> None:
        super().__init__(data, initial={"sheet": table.sheet, **initial})


class SheetReasonForm(SheetForm):
    reason = ReasonField()
