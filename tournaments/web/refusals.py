"""Why something cannot be done: a code for programs, and a sentence for people."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.db.models import Model, SmallIntegerField
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from scoring.problems import Problem
from tournaments.web.rule_words import describe_rule


@dataclass(frozen=True)
class Reason:
    code: str
    message: str
    details: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_rule(
        cls, problem: Problem, pack: str, players: Sequence[str] = (), *, by_deal: bool = False
    ) -> Self:
        place = {"game": problem.game, "trick": problem.trick}
        details = {name: number for name, number in place.items() if number is not None}
        return cls(problem.code, describe_rule(problem, pack, players, by_deal=by_deal), details)


class Refusal(Exception):  # noqa: N818
    """The request breaks a rule. Nothing was stored."""

    def __init__(self, *reasons: Reason) -> None:
        super().__init__(" ".join(reason.message for reason in reasons))
        self.reasons = reasons

    @classmethod
    def because(cls, code: str, message: str, **details: Any) -> Self:
        return cls(Reason(code, message, details))

    @property
    def codes(self) -> list[str]:
        return [reason.code for reason in self.reasons]


class Conflict(Refusal):
    """The request is sound, but not as things stand."""


class AffectsLaterMatches(Conflict):
    """The change would void the sheets of these matches, so it must be confirmed."""

    def __init__(self, affected: list[str]) -> None:
        message = _("This changes who plays in later matches, whose results would be voided.")
        super().__init__(Reason("affects-later-matches", message))
        self.affected = affected


def require_consent(voided: list[str], confirm: bool | Collection[str]) -> None:
    """Refusing rolls the change back, so trying a change also serves as its preview."""
    if confirm is not True and not set(voided) <= set(confirm or ()):
        raise AffectsLaterMatches(voided)


def check_fields(instance: Model, *names: str) -> None:
    """Refuse values that the model's own field definitions do not allow."""
    fields = {field.name: field for field in instance._meta.fields}
    for name in names:
        # Only PostgreSQL would refuse a larger one by itself.
        if isinstance(fields[name], SmallIntegerField) and (getattr(instance, name) or 0) > 9999:
            message = _("%(label)s: choose a number from %(least)s to %(most)s.")
            facts = {"label": capfirst(fields[name].verbose_name), "least": 1, "most": 9999}
            raise Refusal.because("invalid", message % facts, field=name)
    try:
        instance.clean_fields(exclude=fields.keys() - set(names))
    except ValidationError as error:
        raise Refusal(
            *(
                Reason(
                    "invalid",
                    f"{capfirst(fields[name].verbose_name)}: {text}",
                    {"field": name},
                )
                for name, texts in error.message_dict.items()
                for text in texts
            )
        ) from error
