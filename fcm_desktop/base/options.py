"""How a setting is declared. Panels, dialogs and fcm-batch derive their controls from that."""

import math
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self, get_type_hints

import msgspec

from fcm_desktop.base.errors import UserError


@dataclass(frozen=True, eq=False)
class Option:
    """How a setting is named, explained and bounded."""

    label: str
    help: str
    kind: type = str
    choices: dict[str, str] = field(default_factory=dict)
    low: float = 0
    high: float = math.inf
    excludes_low: bool = False
    automatic: bool = False

    def parse(self, text: str) -> Any:
        if self.automatic and text.lower() == "auto":
            return None
        try:
            value = self.kind(text)
        except ValueError:
            value = text
        self.check(value)
        return value

    def check(self, value: Any) -> None:
        if self.kind is bool or (value is None and self.automatic):
            return
        if not self._allows(value):
            raise UserError(f"{self.label} cannot be {value}.", f"Use {self._allowed()}.")

    def _allows(self, value: Any) -> bool:
        if self.choices:
            return value in self.choices
        if isinstance(value, str | None) or not math.isfinite(value):
            return False
        above_low = value > self.low if self.excludes_low else value >= self.low
        return above_low and value <= self.high and self.kind(value) == value

    def _allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(self.choices)
        noun = "a whole number" if self.kind is int else "a number"
        start = f"above {self.low:g}" if self.excludes_low else f"from {self.low:g}"
        end = f" up to {self.high:,.10g}" if self.high < math.inf else ""
        return f"{noun} {start}{end}"


@cache
def options_of(kind: type) -> dict[str, Option]:
    hints = get_type_hints(kind, include_extras=True)
    return {name: h.__metadata__[0] for name, h in hints.items() if hasattr(h, "__metadata__")}


class Validated(msgspec.Struct, frozen=True, kw_only=True):
    def __post_init__(self) -> None:
        for name, option in options_of(self.__class__).items():
            option.check(getattr(self, name))

    def replace(self, **changes: Any) -> Self:
        return type(self)(**msgspec.structs.asdict(self) | changes)


@cache
def defaults_of(kind: type[msgspec.Struct]) -> dict[str, Any]:
    return {each.name: each.default for each in msgspec.structs.fields(kind)}
