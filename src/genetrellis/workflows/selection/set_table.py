"""Gene sets with their names, as the analyses take them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.errors import InputError


@dataclass(frozen=True)
class GeneSets:
    table: pd.DataFrame
    """set, collection and id, aligned with `members`. Stored sets also have source and node."""
    members: Memberships

    def take(self, mask: np.ndarray) -> "GeneSets":
        return GeneSets(self.table[mask].reset_index(drop=True), self.members.take(mask))

    def within(self, genes: pd.Index) -> "GeneSets":
        return GeneSets(self.table, self.members.within(genes))

    def sized(self, least: int, most: int, where: str) -> "GeneSets":
        kept = (self.members.sizes >= least) & (self.members.sizes <= most)
        if not kept.any():
            raise InputError(
                f"No set has {least:,} to {most:,} genes in {where}; they have {self.members.sizes.min():,} to "
                f"{self.members.sizes.max():,}. Change --min-size or --max-size, or take another collection."
            )
        return self if kept.all() else self.take(kept)

    def symbols(self) -> list[str]:
        """The genes of all the sets."""
        return sorted(self.members.genes[np.flatnonzero(np.bincount(self.members.members))].tolist())
