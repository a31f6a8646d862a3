"""The data files that come with the package. `data/CREDITS.md` gives their origins and licences."""

from pathlib import Path

from genetrellis.options.init import HUMAN, MOUSE

FOLDER = Path(__file__).parents[1] / "data"

CATALOGUES = {HUMAN: FOLDER / "human_genes.parquet", MOUSE: FOLDER / "mouse_genes.parquet"}
NETWORKS = {HUMAN: FOLDER / "string_human.tsv.gz", MOUSE: FOLDER / "string_mouse.tsv.gz"}
ORTHOLOGS = FOLDER / "human_mouse_orthologs.tsv.gz"
GO_TERMS = FOLDER / "go.obo.gz"
GO_ANNOTATIONS = FOLDER / "go_human.gaf.gz"
REACTOME = FOLDER / "reactome_human.tsv.gz"
HALLMARKS = FOLDER / "hallmarks_human.tsv.gz"
EXPRESSION = FOLDER / "bladder.tsv.gz"
SAMPLES = FOLDER / "bladder_samples.tsv"
MOTIFS = FOLDER / "jaspar.txt.gz"
MOTIF_FAMILIES = FOLDER / "jaspar_families.tsv.gz"
