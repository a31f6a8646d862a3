"""`fetch string`."""

from pathlib import Path
from typing import Any

from genetrellis.options.fetch import StringOptions
from genetrellis.workflows.fetch.organisms import Target, species_taxon
from genetrellis.workflows.fetch.site import Site

SITE = Site(
    "string",
    "https://stringdb-downloads.org/download",
    "STRING's licence is CC BY 4.0: https://string-db.org/cgi/access",
)


def source(target: Target, options: StringOptions) -> dict[str, Any]:
    taxon = species_taxon(target.taxon)

    def get(table: str) -> Path:
        stem = f"protein.{table}.v{options.release}"
        remedy = (
            f"Check --release, and that STRING lists the organism as {taxon}. STRING lists some species under the "
            "identifier of a strain."
        )
        return SITE.get(f"{stem}/{taxon}.{stem}.txt.gz", options.refresh, remedy)

    table = "physical.links" if options.links == "physical" else "links"
    if options.links == "detailed" or "channel" in options.model_dump(exclude_defaults=True):
        table += ".detailed"
    SITE.announce()
    name = "string" if options.links == "full" else f"string_{options.links}"
    return {"name": name, "names": get("info"), "file": get(table)}
