"""`fetch geo`."""

import logging
import re
import shlex
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from isal import igzip

from genetrellis.downloads import DownloadError, NotOnServerError, download
from genetrellis.errors import InputError
from genetrellis.options.fetch import GeoOptions
from genetrellis.options.init import HUMAN
from genetrellis.workflows.fetch.organisms import Target
from genetrellis.workflows.fetch.site import Site
from genetrellis.workflows.wording import listing

log = logging.getLogger(__name__)

SITE = Site(
    "geo",
    "https://ftp.ncbi.nlm.nih.gov/geo",
    "GEO needs no licence, though submitters may hold rights to their data: "
    "https://www.ncbi.nlm.nih.gov/geo/info/disclaimer.html",
)
QUERY_SITE = Site("geo_query", "https://www.ncbi.nlm.nih.gov/geo/query")
COUNTS_SITE = Site("geo_counts", "https://www.ncbi.nlm.nih.gov/geo/download")
_CHECK_ACCESSION = "Check the accession, and that the record is public."


@dataclass(frozen=True)
class _Record:
    path: Path
    platform: str | None
    has_table: bool
    supplements: list[str]
    samples: list[str]
    taxon: int | None


def source(target: Target, options: GeoOptions) -> dict[str, Any]:
    accession = options.accession
    SITE.announce()
    if accession.startswith("GDS"):
        path = SITE.get(f"{_folder('datasets', accession)}/soft/{accession}.soft.gz", options.refresh, _CHECK_ACCESSION)
    else:
        path = _series_matrix(options)
    record = _read_record(path)
    if options.platform not in (None, record.platform):
        raise InputError(f"{accession} is on {record.platform}, not on {options.platform}. Leave --platform out.")
    name = re.sub(r"_series_matrix|\..*", "", path.name).replace("-", "_").lower()
    if not record.has_table:
        return {"name": name, **_ncbi_counts(target, options, record)}
    if record.platform is None or "probes" in options.model_dump(exclude_defaults=True):
        return {"name": name, "files": [path]}
    return {"name": name, "files": [path], "probes": _annotation(record.platform, options.refresh)}


def _folder(kind: str, accession: str) -> str:
    """GEO groups records by the thousand: GSE42568 is in GSE42nnn, and GPL96 in GPLnnn."""
    return f"{kind}/{accession[:3]}{accession[3:-3]}nnn/{accession}"


def _series_matrix(options: GeoOptions) -> Path:
    accession = options.accession
    folder = f"{_folder('series', accession)}/matrix/"
    stems = [f"{accession}-{options.platform}", accession] if options.platform else [accession]
    paths = [f"{folder}{stem}_series_matrix.txt.gz" for stem in stems]
    for path in sorted(paths, key=lambda path: not SITE.cached(path).exists()):
        if found := SITE.find(path, options.refresh):
            return found
    if platforms := _platforms(folder):
        raise InputError(f"{accession} has a matrix for each of {', '.join(platforms)}. Choose one with --platform.")
    raise InputError(f"GEO has no series matrix for {accession}. {_CHECK_ACCESSION}")


def _platforms(folder: str) -> list[str]:
    with TemporaryDirectory() as scratch:
        try:
            page = download(SITE.url(folder), Path(scratch, "listing"), progress=lambda done, size: None)
        except NotOnServerError:
            return []
        return sorted(set(re.findall(r"-(GPL\d+)_series_matrix", page.read_text("latin-1"))))


def _read_record(path: Path) -> _Record:
    """Reads a series matrix or a dataset's SOFT up to its first row of values."""
    fields: dict[str, list[str]] = defaultdict(list)
    rows = 0
    with igzip.open(path, "rt", encoding="utf-8", errors="replace") as lines:
        for line in lines:
            if field := re.match(r"!(\w+)\s*=?(.*)", line):
                fields[field[1].lower()] += [value.strip('" ') for value in field[2].strip().split("\t")]
            elif rows or line.lstrip('"').startswith("ID_REF"):
                rows += bool(line.strip())
            if rows > 1:
                break
    # The series' own field lists all its platforms, and the samples' the one of this matrix.
    platform = re.search(r"GPL\d+", " ".join(fields["sample_platform_id"] + fields["dataset_platform"]))
    supplements = [re.sub("^ftp:", "https:", url) for url in fields["series_supplementary_file"]]
    taxon = next((int(taxon) for taxon in fields["sample_taxid_ch1"] if taxon.isdecimal()), None)
    samples = fields["sample_geo_accession"]
    return _Record(path, platform[0] if platform else None, rows > 1, supplements, samples, taxon)


def _ncbi_counts(target: Target, options: GeoOptions, record: _Record) -> dict[str, Any]:
    """NCBI counts the reads of most human RNA-seq series itself, in one file for all platforms of a series."""
    name, path = f"{options.accession}_raw_counts_GRCh38.p13_NCBI.tsv.gz", None
    if record.taxon == HUMAN:
        if target.taxon != HUMAN:
            raise InputError(f"{options.accession} has human samples, and the project's organism is {target.taxon}.")
        query = f"?type=rnaseq_counts&acc={options.accession}&format=file&file={name}"
        try:
            path = COUNTS_SITE.find(query, options.refresh, save_as=name)
        except DownloadError as error:  # NCBI may also answer with a web page where it has no counts
            log.warning("%s.", error.problem)
    counted = _header(path) if path else []
    if not (kept := [sample for sample in record.samples if sample in counted]):
        raise InputError(_no_table(options.accession, record))
    log.info("%s has no table of values, so the counts that NCBI made from its reads are used.", options.accession)
    if lacking := [sample for sample in record.samples if sample not in kept]:
        log.warning("NCBI has no counts for these samples: %s.", listing(lacking))
    return {"files": [path], "samples": record.path, "columns": kept, "scale": "counts"}


def _header(path: Path) -> list[str]:
    with igzip.open(path, "rt", encoding="utf-8", errors="replace") as lines:
        return lines.readline().split()


def _no_table(accession: str, record: _Record) -> str:
    places = record.supplements or [f"https://www.ncbi.nlm.nih.gov/geo/query/acc.cgi?acc={accession}"]
    return (
        f"{accession} has no table of values, as is usual for sequencing. Download its counts from:\n"
        + "".join(f"  {place}\n" for place in places)
        + "Then load them with: genetrellis ingest expression FILE --name NAME --samples "
        + shlex.quote(str(record.path))
    )


def _annotation(platform: str, refresh: bool) -> Path | None:
    """GEO's own annotation, else the submitter's table. Sequencing platforms have neither."""
    soft = f"{platform}.soft"
    if refresh or not QUERY_SITE.cached(soft).exists():
        annotation = SITE.find(f"{_folder('platforms', platform)}/annot/{platform}.annot.gz", refresh)
        if annotation:
            QUERY_SITE.cached(soft).unlink(missing_ok=True)
            return annotation
    # The platform alone: its family file also holds every sample ever run on it.
    query = f"acc.cgi?acc={platform}&targ=self&form=text&view=full"
    path = QUERY_SITE.get(query, refresh, "Give the platform's annotation with --probes.", save_as=soft)
    with path.open("rb") as lines:
        return path if any(line.lower().startswith(b"!platform_table_begin") for line in lines) else None
