"""A power on the likelihood, to match a variance that its shape misjudges."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Correction:
    steadying: float  # rows' worth of the model's own variance, so that a small group's power stays near 1
    least: float
    most: float

    def power(self, expected: float, seen: float, rows: float) -> float:
        """From the variance that the model expects of the score of so many rows, and the variance seen."""
        steadying = expected * self.steadying / rows
        return min(max((expected + steadying) / (seen + steadying), self.least), self.most)
