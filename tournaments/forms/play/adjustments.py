"""A penalty or a bonus, as the organiser types it."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import PointsField
from tournaments.models import Stage
from tournaments.models.ids import new_id
from tournaments.models.stages import REASON_LENGTH

PENALTY, BONUS = "penalty", "bonus"


class AdjustmentForm(forms.Form):
    """The sign is a choice, since a phone's number pad has no minus."""

    kind = forms.ChoiceField(
        label=_("What is it?"),
        choices=[(PENALTY, _("A penalty: take points away")), (BONUS, _("A bonus: add points"))],
        initial=PENALTY,
        widget=forms.RadioSelect,
    )
    points = PointsField(label=_("How many points"))
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("Everyone sees it, in the standings."),
        max_length=REASON_LENGTH,
    )
    key = forms.CharField(initial=new_id, required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, stages: Sequence[Stage]) -> None:
        super().__init__(data)
        numbers = [stage.number for stage in reversed(stages)]
        self.fields["stage"] = forms.TypedChoiceField(
            label=_("Stage"),
            coerce=int,
            choices=[(n, gettext("Stage %(number)s") % {"number": n}) for n in numbers],
            initial=max(numbers, default=None),
            widget=forms.Select if len(numbers) > 1 else forms.HiddenInput,
        )

    def clean(self) -> None:
        if self.cleaned_data.get("kind") == BONUS and self.cleaned_data.get("points", 0) < 0:
            self.add_error("points", gettext("A bonus cannot be below zero. Is it a penalty?"))

    def adjustment(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        sign = 1 if given.pop("kind") == BONUS else -1
        return given | {"points": sign * abs(given["points"])}
