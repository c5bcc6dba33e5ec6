"""What a model reports, and an estimate of it."""

from dataclasses import dataclass
from typing import Literal

from priorwise.formatting import decimals_for, format_rounded

# A direction is settled at this probability, which is when a 95% interval leaves out no difference.
SETTLED = 0.975


@dataclass(frozen=True)
class Quantity:
    name: str
    label: str
    help: str
    # Set for an effect: how the groups are compared, and in what ("the mean").
    contrast: Literal["difference", "ratio", "superiority"] | None = None
    noun: str = ""
    is_fraction: bool = False  # shown as a percentage
    is_plural: bool = False  # whether the noun is

    @property
    def no_effect(self) -> float:
        return {"ratio": 1.0, "superiority": 0.5}.get(self.contrast or "", 0.0)


@dataclass(frozen=True)
class Measure:
    """What each group has one of. Group 2's quantity is named `name`, 2, `suffix`: "mean2", "p2_level5"."""

    name: str
    label: str
    help: str
    is_fraction: bool = False
    suffix: str = ""

    @property
    def key(self) -> str:
        return self.name + self.suffix

    def name_in(self, row: int) -> str:
        return f"{self.name}{row + 1}{self.suffix}"

    def of_group(self, row: int, group: str) -> Quantity:
        return Quantity(self.name_in(row), f"{self.label}, {group}", self.help, is_fraction=self.is_fraction)


@dataclass(frozen=True)
class Estimate:
    """A quantity's posterior in brief. Its wording shows only the digits that the draws support."""

    quantity: Quantity
    mean: float
    median: float
    sd: float
    lower: float
    upper: float
    mcse: float  # of the median
    mcse_lower: float
    mcse_upper: float

    def format(self, value: float) -> str:
        """`value` to the precision of the nearest of the median and the interval's ends."""
        errors = {self.median: self.mcse, self.lower: self.mcse_lower, self.upper: self.mcse_upper}
        error = errors[min(errors, key=lambda known: abs(known - value))]
        # One precision for all three reads best, so long as the errors are alike.
        error = self.mcse if self.mcse / 8 < error < 8 * self.mcse else error
        if not self.quantity.is_fraction:
            return format_rounded(value, decimals_for(5 * error))
        decimals = min(decimals_for(500 * error), 12)  # enough for one event in the most trials allowed
        percent = round(100 * value, decimals)
        if self.quantity.contrast == "difference" or 0 < percent < 100:
            return f"{format_rounded(percent, decimals)}%"
        # A probability is never certain, whatever it rounds to.
        decimals = min(max(decimals, 0), 6)
        digit = 10.0**-decimals
        return f"over {100 - digit:.{decimals}f}%" if percent else f"under {digit:.{decimals}f}%"

    @property
    def interval(self) -> str:
        return f"{self.format(self.lower)} to {self.format(self.upper)}"


def difference_in(noun: str, label: str, names: tuple[str, str], is_fraction: bool = False) -> Quantity:
    return Quantity("difference", label, f"{names[0]} minus {names[1]}.", "difference", noun, is_fraction)


def ratio_of(
    name: str, noun: str, label: str, names: tuple[str, str], help: str = "", is_plural: bool = False
) -> Quantity:
    meaning = f"{names[0]} over {names[1]}; 1 means no difference. {help}".strip()
    return Quantity(name, label, meaning, "ratio", noun, is_plural=is_plural)
