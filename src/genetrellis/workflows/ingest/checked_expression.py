"""Read and check expression data, with or without a project."""

import logging
import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.measurements import collapse_rows, expressed
from genetrellis.analytics.expression.sample_checks import broken_samples, zeros_stand_apart
from genetrellis.analytics.expression.transcripts import length_scaled_counts
from genetrellis.errors import FileError, InputError
from genetrellis.loaders.expression.matrix import Matrix, Scale
from genetrellis.loaders.expression.probes import as_probe, read_probes
from genetrellis.loaders.expression.read import Choices, read_expression
from genetrellis.loaders.expression.scale import check_scale, recognise_scale
from genetrellis.loaders.genes.identifiers import Catalogue, Resolution
from genetrellis.loaders.text.column_names import TRANSCRIPT_ID
from genetrellis.loaders.text.spreadsheets import in_sheet
from genetrellis.options.expression import ExpressionOptions
from genetrellis.workflows.ingest.checked_samples import read_sheet
from genetrellis.workflows.ingest.organism import check_organism, no_catalogue
from genetrellis.workflows.selection.comparable import check_levels, named_faults
from genetrellis.workflows.wording import listing

log = logging.getLogger(__name__)

# Below this share of catalogued identifiers, the rows are something other than this organism's genes.
_LEAST_MATCHED = 0.1


@dataclass(frozen=True)
class CheckedExpression:
    genes: pd.Index
    """Sorted."""
    values: np.ndarray
    """Genes by samples, on their own scale and not normalised."""
    traits: pd.DataFrame
    """Indexed by sample, in the order of the values."""
    scale: Scale
    is_expressed: np.ndarray
    matrix: Matrix
    resolution: Resolution
    counts: dict[str, int]


def checked_expression(options: ExpressionOptions, catalogue: Catalogue | None = None) -> CheckedExpression:
    """Without a catalogue, identifiers stay as written."""
    choices = Choices(options.gene_column, options.columns, has_gene_table=options.probes is not None)
    matrix = read_expression([in_sheet(path, options.sheet) for path in options.files], choices)
    # The sheet is joined to all samples, since a CLS file goes by position.
    traits, sheet_counts = _traits(matrix, options)
    matrix, probes = _without_broken_samples(matrix, options), options.probes
    if matrix.transcripts is not None and probes:
        matrix, probes = _by_gene(matrix, matrix.transcripts, probes), None
    traits, scale = traits.loc[matrix.samples], _scale(matrix, options.scale)
    matrix = _with_zeros_as_missing(matrix, scale)
    if scale == "counts" and options.normalise != "auto":
        raise InputError("Counts are always normalised by library size. Leave out --normalise, or add --scale linear.")
    if scale == "log2" and options.normalise == "auto":
        check_levels(matrix.values, matrix.samples, "Add")
    if catalogue:
        check_organism(options.files[0], matrix.organism, catalogue)
    resolution = _resolve(matrix, probes, catalogue or no_catalogue())
    mapped, empty = pd.notna(resolution.symbols), np.isnan(matrix.values).all(axis=1)
    gene, genes = pd.factorize(pd.Series(resolution.symbols).mask(empty), sort=True)
    if not len(genes):
        raise FileError(options.files[0], "no row has both a gene and a value", "Check the file and --probes.")
    values = collapse_rows(matrix.values, gene, matrix.identifiers, scale)
    is_expressed = expressed(values, scale)
    rule = "added up" if scale == "counts" else "left out for one with a higher mean"
    counts = {
        "rows with an unmapped or shared identifier, left out": (~mapped).sum(),
        "rows without values, left out": (mapped & empty).sum(),
        f"further rows of a gene, {rule}": (gene >= 0).sum() - len(genes),
        "genes kept": len(genes),
        "genes that count as expressed": is_expressed.sum(),
        "missing values": np.isnan(values).sum(),
    }
    counts = {**matrix.counts, **counts, **sheet_counts}
    return CheckedExpression(genes, values, traits, scale, is_expressed, matrix, resolution, counts)


def _without_broken_samples(matrix: Matrix, options: ExpressionOptions) -> Matrix:
    if unknown := set(options.keep_samples).difference(matrix.samples):
        raise InputError(f"--keep-samples {listing(sorted(unknown))}: the samples are {listing(matrix.samples)}.")
    faults = broken_samples(matrix.values)
    faults = {column: why for column, why in faults.items() if matrix.samples[column] not in options.keep_samples}
    if not faults:
        return matrix
    named = named_faults(matrix.samples, faults)
    if 2 * len(faults) >= len(matrix.samples):
        remedy = "Correct the file, or pick the samples with --columns."
        raise FileError(matrix.files[0], f"half of the samples or more cannot be used: {named}", remedy)
    log.warning("These samples are left out: %s. --keep-samples NAME keeps one.", named)
    sound = matrix.of_samples([column for column in range(len(matrix.samples)) if column not in faults])
    left_out = listing(matrix.samples[column] for column in sorted(faults))
    return replace(sound, counts={**matrix.counts, f"broken samples, left out ({left_out})": len(faults)})


def _by_gene(matrix: Matrix, transcripts: np.ndarray, table: Path) -> Matrix:
    # Tables and indexes often differ in the transcripts' versions, and GENCODE's names go on after a bar.
    owners, ending = read_probes(table, TRANSCRIPT_ID), re.compile(r"(?<=\d{6})\.\d+(\|.*)?$|\|.*")
    owners = {ending.sub("", name): gene for name, gene in owners.items()} | owners
    found = [owners.get(name) or owners.get(ending.sub("", name)) for name in matrix.identifiers]
    gene, genes = pd.factorize(pd.Series(found))
    if (listed := gene >= 0).mean() < _LEAST_MATCHED:
        problem = f"it lacks most transcripts, such as {matrix.identifiers[listed.argmin()]!r}"
        raise FileError(table, problem, "Give the table of the annotation that the reads were counted on.")
    tpm, lengths = np.moveaxis(transcripts[listed], 2, 0)
    values = length_scaled_counts(matrix.values[listed], tpm, lengths, gene[listed])
    counts = {**matrix.counts, "transcripts without a gene, left out": int((~listed).sum())}
    return replace(matrix, identifiers=genes.tolist(), values=values, counts=counts, names={}, transcripts=None)


def _with_zeros_as_missing(matrix: Matrix, scale: Scale) -> Matrix:
    zeros = matrix.values == 0
    if not zeros.any() or not (scale == "intensity" or (scale == "log2" and zeros_stand_apart(matrix.values))):
        return matrix
    counts = {**matrix.counts, "zeros, taken as missing": int(zeros.sum())}
    return replace(matrix, values=np.where(zeros, np.nan, matrix.values), counts=counts)


def _scale(matrix: Matrix, given: Scale | None) -> Scale:
    if scale := given or matrix.scale:
        check_scale(matrix.values, scale)
        return scale
    scale, reason = recognise_scale(matrix.values)
    log.info("The scale is taken as %s: %s. --scale overrides this.", scale, reason.rstrip("."))
    return scale


def _traits(matrix: Matrix, options: ExpressionOptions) -> tuple[pd.DataFrame, dict[str, int]]:
    own = pd.DataFrame(index=matrix.samples) if matrix.traits is None else matrix.traits.set_axis(matrix.samples)
    if options.samples is None:
        return own, {}
    sheet, counts = read_sheet(options.samples, own)
    return pd.concat([sheet, own.drop(columns=sheet.columns, errors="ignore")], axis=1), counts


def _resolve(matrix: Matrix, probes: Path | None, catalogue: Catalogue) -> Resolution:
    identifiers, names = matrix.identifiers, read_probes(probes) if probes else matrix.names
    if probes or matrix.probes:
        identifiers = list(map(as_probe, identifiers))
        names = {as_probe(probe): gene for probe, gene in names.items()}
    if probes and not any(identifier in names for identifier in identifiers):
        problem = f"it names none of the matrix's rows, such as {matrix.identifiers[0]!r}"
        raise FileError(probes, problem, "Give the annotation of the data's own platform.")
    resolution = catalogue.resolve(identifiers, names)
    matched = 1 - len(resolution.unmatched()) / len(matrix.identifiers)
    numbered_probes = matrix.probes and not names and any(map(str.isdecimal, identifiers))
    if not catalogue.genes.empty and (numbered_probes or (matched < _LEAST_MATCHED and not names)):
        raise FileError(
            matrix.files[0],
            f"its rows, such as {matrix.identifiers[0]!r}, are not genes of the project's catalogue ({matrix.format})",
            "Give the platform's annotation with --probes, name another column with --gene-column, "
            "or keep them as written under `init --genes none`.",
        )
    return resolution
