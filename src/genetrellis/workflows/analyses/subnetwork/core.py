"""The search on a network in memory, and its tables."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.errors import InputError
from genetrellis.options.subnetwork import SearchOptions
from genetrellis.queries.edges import Edges
from genetrellis.workflows.analyses.subnetwork.meaning import SearchedScores
from genetrellis.workflows.wording import listing

_LEAST_GENES = 20
_FIRST_GENES = 5
_SUBNETWORK_COLUMNS = {
    **{"subnetwork": int, "size": int, "p": float, "padj": float},
    **{"direction": "str", "statistic": float},
}


@dataclass(frozen=True)
class SubnetworkJob:
    options: SearchOptions
    network: str
    """Its name in messages."""
    symbols: pd.Index
    """Sorted, so that ties are broken in the same way whatever the order of the rows was."""
    edges: Edges
    scores: SearchedScores

    def tested(self, notes: list[str]) -> list[str]:
        """The genes with a score and an edge. Refuses what cannot be searched."""
        if self.edges.scores is not None and (self.edges.scores < 0).any():
            raise InputError(f"{self.network} has negative edge scores, which cannot be weights. Add --no-edge-scores.")
        written, linked = self.scores.written, self.symbols[self.edges.degrees(len(self.symbols)) > 0]
        tested = linked[linked.isin(written.index)]
        if len(tested) < _LEAST_GENES:
            raise InputError(
                f"Only {len(tested)} genes of the column {written.name} have an edge in {self.network}, and the search "
                f"needs {_LEAST_GENES}. The scores name {listing(written.index, 3)}, and the network "
                f"{listing(linked, 3)}. Give the scores of all tested genes, named as in the network."
            )
        if len(tested) < len(linked) / 2:
            notes.append(
                f"Only {len(tested):,} of the {len(linked):,} genes of {self.network} have a score. A gene counts as "
                "strong in comparison with the others, so give all tested genes, not only the significant ones."
            )
        return tested.tolist()

    def tables(self, notes: list[str]) -> dict[str, pd.DataFrame]:
        """genes, subnetworks and edges."""
        from genetrellis.analytics.ranking.network import Network
        from genetrellis.analytics.subnetworks.find import SearchSpace, find_subnetworks

        symbols, scores = self.symbols, self.scores
        network = Network.from_edges(len(symbols), self.edges.first, self.edges.second, self.edges.scores)
        strengths = scores.strengths.reindex(symbols).to_numpy()
        space = SearchSpace.of(network, ~np.isnan(strengths))
        search = find_subnetworks(space, strengths, self.options, signed=scores.signed)
        if not search.subnetworks:
            notes.append(
                f"No subnetwork stands out from shuffled scores: the best has an adjusted p of {search.next_padj:.2g}. "
                "A higher --padj shows it."
            )
        elif search.next_padj <= self.options.padj:
            notes.append("More subnetworks are significant than were kept. Raise --max-subnetworks to get them.")
        numbers, probabilities, rows = np.zeros(len(symbols), int), np.zeros(len(symbols)), []
        for number, found in enumerate(search.subnetworks, 1):
            numbers[found.genes], probabilities[found.genes] = number, found.probabilities
            rows.append((number, len(found.genes), found.p, found.padj, found.direction, found.statistic))
        subnetworks = pd.DataFrame(rows, columns=list(_SUBNETWORK_COLUMNS)).astype(_SUBNETWORK_COLUMNS)
        genes = self._genes(numbers, probabilities, network.degrees)
        tests = subnetworks.set_index("subnetwork")[["p", "padj"]].add_prefix("subnetwork_")
        first_genes = genes.groupby("subnetwork").head(_FIRST_GENES).groupby("subnetwork")["gene"].agg(", ".join)
        return {
            "genes": genes.join(tests, on="subnetwork"),
            "subnetworks": subnetworks.join(first_genes.rename("first_genes").astype("str"), on="subnetwork"),
            "edges": self._edges(numbers),
        }

    def _genes(self, numbers: np.ndarray, probabilities: np.ndarray, degrees: np.ndarray) -> pd.DataFrame:
        genes = pd.DataFrame({"gene": self.symbols, "subnetwork": numbers})
        genes["score"] = genes["gene"].map(self.scores.written)
        if self.scores.fold_changes is not None:
            genes["log2fc"] = genes["gene"].map(self.scores.fold_changes)
        genes = genes.assign(probability=probabilities.round(6), degree=degrees)[numbers > 0]
        return genes.sort_values(
            ["subnetwork", "probability", "gene"], ascending=[True, False, True], ignore_index=True
        )

    def _edges(self, numbers: np.ndarray) -> pd.DataFrame:
        """Those within a subnetwork."""
        edges, numbers = self.edges, numbers.astype(np.int16)
        inside = (numbers[edges.first] > 0) & (numbers[edges.first] == numbers[edges.second])
        first, second = edges.first[inside], edges.second[inside]
        table = pd.DataFrame({"gene": self.symbols[first], "partner": self.symbols[second]})
        table["subnetwork"] = numbers[first].astype(int)
        if edges.scores is not None and (edges.scores != 1).any():
            table["score"] = edges.scores[inside]
        return table.sort_values(["subnetwork", "gene", "partner"], ignore_index=True)
