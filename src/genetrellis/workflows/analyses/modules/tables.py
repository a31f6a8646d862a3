"""The tables of a module analysis: members, names, scores and the differences between conditions."""

import numpy as np
import pandas as pd

from genetrellis.analytics.modules.conditions import compare_conditions
from genetrellis.analytics.modules.find import interactions
from genetrellis.analytics.modules.result import Modules
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.options.modules import ModuleOptions
from genetrellis.workflows.analyses.group_names import group_names
from genetrellis.workflows.analyses.modules.inputs import ModuleData, ModuleSamples
from genetrellis.workflows.selection.set_table import GeneSets

_HUB_GENES = 5


def member_table(found: Modules, genes: pd.Index) -> pd.DataFrame:
    """gene, module, membership and rank, for each module of each gene."""
    rows, columns = np.nonzero(found.memberships)
    table = pd.DataFrame({"gene": genes[rows], "module": columns + 1, "membership": found.memberships[rows, columns]})
    table = table.astype({"membership": float})
    table = table.sort_values(["module", "membership", "gene"], ascending=[True, False, True], ignore_index=True)
    return table.assign(rank=table.groupby("module").cumcount() + 1)


def gene_table(found: Modules, genes: pd.Index, members: pd.DataFrame) -> pd.DataFrame:
    """Each gene with its main module. Those in none come last, with module 0 and no rank."""
    table = pd.DataFrame({"gene": genes, "module": found.labels + 1}).merge(members, "left", ["gene", "module"])
    table = table.fillna({"membership": 0}).astype({"rank": "Int64"})
    table = table.assign(outside=table["module"] == 0).sort_values(["outside", "module", "rank", "gene"])
    return table.drop(columns="outside").reset_index(drop=True)


def module_table(found: Modules, members: pd.DataFrame, sets: GeneSets | None) -> pd.DataFrame:
    numbers = pd.RangeIndex(1, found.count + 1)
    table = pd.DataFrame(
        {
            "module": numbers,
            "size": np.count_nonzero(found.memberships, axis=0),
            "centrality": np.abs(found.couplings).sum(axis=0, dtype=float) - 1,
        }
    )
    table = table.join(group_names(sets, members["gene"], members["module"], found.count))
    return table.assign(first_genes=hub_genes(members, numbers), stability=found.stability.astype(float))


def hub_genes(members: pd.DataFrame, numbers: pd.Index) -> list[str]:
    """For each module, the first of its `members`."""
    hubs = members.groupby("module").head(_HUB_GENES).groupby("module")["gene"].agg(", ".join)
    return [hubs.get(number, "") for number in numbers]


def score_table(scores: np.ndarray, samples: pd.Index, numbers: pd.Index) -> pd.DataFrame:
    return pd.DataFrame(scores, samples, [f"module_{number}" for number in numbers]).reset_index()


def difference_tables(
    fit: Modules, data: ModuleData, samples: ModuleSamples, options: ModuleOptions
) -> dict[str, pd.DataFrame]:
    """Each condition against the control: pairs of modules, modules and genes."""
    if samples.conditions is None or not fit.count:
        return {}
    parts: dict[str, list[pd.DataFrame]] = {"differences": [], "module_changes": [], "gene_shifts": []}
    for condition in sorted(set(samples.conditions) - {samples.control}):
        both = samples.conditions.isin([condition, samples.control]).to_numpy()
        is_case = (samples.conditions[both] == condition).to_numpy()
        arguments = data.centred[:, both], is_case, samples.subjects[both], options.permutations, options.random_seed
        found = compare_conditions(fit, *arguments)
        change, pairs = found.case.couplings - found.control.couplings, interactions(fit.couplings).iloc[:, :2]
        at = pairs["module_a"] - 1, pairs["module_b"] - 1
        tables = (
            pairs.assign(
                difference=change[at],
                p=found.pair_p[at],
                case=found.case.couplings[at],
                control=found.control.couplings[at],
            ),
            pd.DataFrame(
                {
                    "module": np.arange(len(change)) + 1,
                    "change": np.abs(change).sum(axis=0),
                    "p": found.module_p,
                    "net_change": change.sum(axis=0),
                }
            ),
            pd.DataFrame(
                {
                    "gene": data.genes,
                    "shift": found.control.ranks - found.case.ranks,
                    "p": found.gene_p,
                    "module": fit.labels + 1,
                    "case": found.case.ranks,
                    "control": found.control.ranks,
                }
            )[fit.labels >= 0].copy(),
        )
        for part, table in zip(parts.values(), tables, strict=True):
            size = table.iloc[:, table.columns.get_loc("p") - 1].abs()
            table.insert(table.columns.get_loc("p") + 1, "padj", benjamini_hochberg(table["p"].to_numpy()))
            part.append(table.assign(condition=condition).iloc[np.argsort(-size, kind="stable")])
    return {name: pd.concat(part).sort_values("p", kind="stable", ignore_index=True) for name, part in parts.items()}
