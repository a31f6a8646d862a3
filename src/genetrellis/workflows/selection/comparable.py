"""Makes values comparable between samples, and refuses those that cannot be compared."""

from collections.abc import Sequence

import numpy as np

from genetrellis.analytics.expression.normalisation import normalised_logs, normalises
from genetrellis.analytics.expression.sample_checks import unequal_levels
from genetrellis.errors import InputError
from genetrellis.workflows.wording import listing


def comparable_values(values: np.ndarray, scale: str, normalise: str) -> tuple[np.ndarray, str]:
    """The values as analyses take them, and their scale: raw counts, or else normalised on the log2 scale."""
    if scale == "counts":
        return values, scale
    return normalised_logs(values, scale, between_samples=normalises(scale, normalise)), "log2"


def named_faults(samples: Sequence[str], faults: dict[int, str]) -> str:
    return listing(f"{samples[column]} ({why})" for column, why in sorted(faults.items()))


def check_levels(logs: np.ndarray, samples: Sequence[str], remedy: str) -> None:
    if (levels := unequal_levels(logs)) is not None:
        highest, lowest = samples[int(levels.argmax())], samples[int(levels.argmin())]
        raise InputError(
            f"The samples sit at different levels: most genes are {np.ptp(levels):.1f} higher on the log scale in "
            f"{highest} than in {lowest}. {remedy} --normalise median to remove such differences, "
            "or --normalise none if they are real."
        )
