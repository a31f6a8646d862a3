"""The samples and genes of a module analysis: conditions, batches, and the choice of genes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from genetrellis.analytics.expression.adjustment import Adjustment
from genetrellis.analytics.expression.design import covariate_columns
from genetrellis.analytics.modules.find import LEAST_SAMPLES
from genetrellis.analytics.modules.gene_choice import by_phenotype, by_variance
from genetrellis.analytics.modules.spike_and_slab import CONVERGED
from genetrellis.errors import InputError
from genetrellis.options.modules import ModuleOptions
from genetrellis.workflows.selection.follow_up import follow_up, of_subjects, require_events
from genetrellis.workflows.selection.samples import complete, control_of, covariates, grouped, is_split, level, picked
from genetrellis.workflows.selection.subjects import subjects_of
from genetrellis.workflows.selection.trait_types import all_typed, refuse_censored, stated_type, trait, typed
from genetrellis.workflows.wording import listing

_USUAL_GENES = 250


@dataclass(frozen=True)
class ModuleSamples:
    traits: pd.DataFrame
    """Of the chosen samples, in order of name, each with its type."""
    phenotype: pd.Series | None
    conditions: pd.Series | None
    control: str | None
    batch: pd.DataFrame
    named_subjects: pd.Series | None
    follow_up: pd.DataFrame | None = None
    """The time and the event of each subject that has both."""

    @property
    def subjects(self) -> np.ndarray:
        return np.arange(len(self.traits)) if self.named_subjects is None else pd.factorize(self.named_subjects)[0]


@dataclass(frozen=True)
class ModuleData:
    genes: pd.Index
    expression: np.ndarray
    """Without batch effects."""
    centred: np.ndarray
    """Also without the conditions' means, which would otherwise pass for co-expression."""


def module_samples(traits: pd.DataFrame, options: ModuleOptions, notes: list[str]) -> ModuleSamples:
    chosen = picked(traits, options.where).sort_index()
    conditions, holding = grouped(chosen, options.by) if options.by else (None, None)
    phenotype = _phenotype(traits, options.phenotype)[chosen.index] if options.phenotype else None
    batch = covariates(chosen, [f"{trait(traits, options.batch).name}:factor"] if options.batch else [])
    kept = complete(pd.concat([batch, conditions, phenotype], axis=1), notes).index
    if len(kept) < LEAST_SAMPLES:
        raise InputError(f"Correlations over {len(kept)} samples are noise. Modules need at least {LEAST_SAMPLES}.")
    if phenotype is not None and not 1 < phenotype[kept].nunique() <= len(kept) / (
        1 if phenotype.dtype == float else 2
    ):
        raise InputError(f"{phenotype.name} has {phenotype[kept].nunique()} values. Name a number or a few classes.")
    subjects = subjects_of(chosen.loc[kept], options.subject, None if conditions is None else conditions.name)
    is_trait = phenotype is not None and not is_split(traits, options.phenotype or "")
    typed_traits, followed = all_typed(traits, pd.DataFrame(phenotype if is_trait else None)).loc[kept], None
    if options.time and options.event:
        followed = follow_up(chosen.loc[kept], options.time, options.event).dropna()
        require_events(followed, subjects)
        followed = followed if subjects is None else of_subjects(followed, subjects)
        typed_traits = typed_traits.drop(columns=followed.columns, errors="ignore")
    elif censored := [name for name in traits if name not in typed_traits]:
        notes.append(f"Survival times are not tested as numbers: {listing(censored)}. --time and --event test them.")
    return ModuleSamples(
        typed_traits,
        None if phenotype is None else phenotype[kept],
        None if conditions is None else conditions[kept],
        None if conditions is None else _control(conditions[kept], options.control, holding),
        batch.loc[kept],
        subjects,
        followed,
    )


def _phenotype(traits: pd.DataFrame, name: str) -> pd.Series:
    if is_split(traits, name):
        return grouped(traits, name)[0]
    refuse_censored(traits, *stated_type(traits, name))
    return typed(traits, name)


def _control(conditions: pd.Series, named: str | None, holding: str | None) -> str:
    sizes = conditions.value_counts()
    if len(sizes) < 2 or sizes.min() < LEAST_SAMPLES:
        raise InputError(
            f"The condition {sizes.idxmin()} has {sizes.min()} samples. A comparison needs two conditions of at least "
            f"{LEAST_SAMPLES} each; --where leaves others out."
        )
    return level(conditions, named) if named else control_of(conditions, holding)


def usable_data(genes: pd.Index, logged: np.ndarray, samples: ModuleSamples, notes: list[str]) -> ModuleData:
    groups = pd.Series("", samples.traits.index) if samples.conditions is None else samples.conditions
    batch, both = covariate_columns(samples.batch), covariate_columns(pd.concat([samples.batch, groups], axis=1))
    adjustment = Adjustment.fit(logged, batch)
    varies = np.ones(len(genes), dtype=bool)
    for name in groups.unique():
        values = logged[:, (groups == name).to_numpy()]
        varies &= np.fmax.reduce(values, axis=1) > np.fmin.reduce(values, axis=1)
    if not (kept := varies & adjustment.usable).all():
        where = "" if samples.conditions is None else " in a condition"
        notes.append(
            f"{(~kept).sum():,} genes are constant{where} or often missing, and left out: {listing(genes[~kept])}."
        )
    centred = Adjustment.fit(logged[kept], both).apply(logged[kept], both)
    return ModuleData(genes[kept], adjustment.apply(logged, batch)[kept], centred)


def chosen_genes(
    data: ModuleData,
    samples: ModuleSamples,
    options: ModuleOptions,
    relations: Callable[[pd.Index], sparse.csr_array | None],
    notes: list[str],
) -> tuple[ModuleData, pd.DataFrame | None, float | None]:
    """The genes to fit; and with a phenotype, each candidate's inclusion probability and the chains' R-hat."""
    top, selection, r_hat = options.top or _USUAL_GENES, None, None
    if samples.phenotype is not None:
        rows, selection, r_hat = by_phenotype(
            data.genes, data.expression, samples.phenotype, relations, top, options.random_seed
        )
        if r_hat >= CONVERGED:
            notes.append(
                f"The selection's chains did not converge (R-hat {r_hat:.2f}), so another seed may pick other genes."
            )
    elif not options.top and (options.genes or options.similarity != "rbf"):
        return data, None, None
    else:
        rows = by_variance(data.centred, top)
    return ModuleData(data.genes[rows], data.expression[rows], data.centred[rows]), selection, r_hat
