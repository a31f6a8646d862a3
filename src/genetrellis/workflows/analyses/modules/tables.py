"""The tables of a module analysis beyond the fit itself: names, traits and the differences between conditions."""

import numpy as np
import pandas as pd

from genetrellis.analytics.genesets.enrichment import over_representation
from genetrellis.analytics.modules.conditions import compare_conditions
from genetrellis.analytics.modules.find import interactions, trait_test
from genetrellis.analytics.modules.result import Modules
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.options.modules import ModuleOptions
from genetrellis.workflows.analyses.modules.inputs import ModuleData, ModuleSamples
from genetrellis.workflows.selection.set_table import GeneSets
from genetrellis.workflows.selection.trait_types import type_names

_SET_SIZES = (10, 500)
_NAMING_LEVEL = 0.05


def module_names(sets: GeneSets | None, members: list[list[str]]) -> pd.DataFrame:
    """name and name_padj: each module's most enriched set, if any is. The sets' genes are the background."""
    rows: list[tuple[str | None, float]] = [(None, np.nan)] * len(members)
    if sets and (sized := (sets.members.sizes >= _SET_SIZES[0]) & (sets.members.sizes <= _SET_SIZES[1])).any():
        sets = sets.take(sized)
        for module, genes in enumerate(members):
            p = over_representation(sets.members, sets.members.genes.isin(genes))["p"].to_numpy()
            if (padj := benjamini_hochberg(p).min()) < _NAMING_LEVEL:
                rows[module] = sets.table["set"][p.argmin()], padj
    return pd.DataFrame(rows, columns=["name", "name_padj"]).astype({"name": "str"})


def trait_table(scores: np.ndarray, samples: ModuleSamples) -> pd.DataFrame:
    """module, trait, effect, p, padj, type. The phenotype picked the genes, so no p-value against it would be valid."""
    parts = [
        pd.DataFrame(columns=["module", "trait", "effect", "p"]).astype({"module": int, "effect": float, "p": float})
    ]
    for name, values in samples.traits.drop(columns=samples.batch.columns).items():
        if tested := trait_test(scores, values, samples.subjects):
            p = np.nan if samples.phenotype is not None and name == samples.phenotype.name else tested[1]
            parts.append(
                pd.DataFrame({"module": np.arange(scores.shape[1]) + 1, "trait": name, "effect": tested[0], "p": p})
            )
    table = pd.concat(parts, ignore_index=True)
    table["padj"] = benjamini_hochberg(table["p"].to_numpy())
    table["type"] = table["trait"].map(type_names(samples.traits))
    return table.sort_values("p", kind="stable", ignore_index=True)


def difference_tables(
    fit: Modules, data: ModuleData, samples: ModuleSamples, options: ModuleOptions
) -> dict[str, pd.DataFrame]:
    """Each condition against the control: pairs of modules, modules and genes."""
    if samples.conditions is None:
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
            ),
        )
        for part, table in zip(parts.values(), tables, strict=True):
            size = table.iloc[:, table.columns.get_loc("p") - 1].abs()
            table.insert(table.columns.get_loc("p") + 1, "padj", benjamini_hochberg(table["p"].to_numpy()))
            part.append(table.assign(condition=condition).iloc[np.argsort(-size, kind="stable")])
    return {name: pd.concat(part).sort_values("p", kind="stable", ignore_index=True) for name, part in parts.items()}
