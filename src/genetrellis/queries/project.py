"""The Project node: whose database this is, in which format, for which organism."""

from contextlib import suppress
from dataclasses import asdict, dataclass

from neo4j.exceptions import ClientError

from genetrellis.errors import InputError
from genetrellis.queries.graph import Graph
from genetrellis.queries.statements import Statement, stored

FORMAT = 2
OLDEST_SERVER = (5, 26)
LABELS = (
    *("Project", "Lock", "Unfinished", "Gene", "GeneSet", "GeneList", "GOTerm", "Sample", "Module", "Enhancer"),
    *("Network", "Collection", "Dataset", "Ontology", "Annotation", "Tracks", "Run", "IdentifierTable"),
    *("Track", "Motif", "RunArchive", "Shelved", "Scores", "Subnetwork"),
)


@dataclass(frozen=True)
class ProjectRecord:
    id: str
    organism: int
    catalogue: str
    """`shipped`, `none` or the name of the file."""
    catalogue_checksum: str
    ready: bool = False
    """False until the last gene of the catalogue is in."""
    format: int = FORMAT


def check_format(found: int, what: str) -> None:
    if found > FORMAT:
        raise InputError(
            f"{what} is stored in format {found}, and this release of genetrellis reads formats up to {FORMAT}. "
            "Upgrade genetrellis."
        )


def find_project(graph: Graph) -> ProjectRecord | None:
    rows = graph.read(stored("project/find"))
    if not rows:
        return None
    properties = rows[0]["project"]
    check_format(properties["format"], "This project")
    return ProjectRecord(**{key: properties[key] for key in ProjectRecord.__dataclass_fields__})


def prepare_database(graph: Graph) -> None:
    """Adds our constraints and lock, unless the server is too old or others use our labels."""
    version = graph.read(stored("project/server_version"))[0]["version"]
    if tuple(int(part) for part in version.split("-")[0].split(".")[:2]) < OLDEST_SERVER:
        raise InputError(f"The server runs Neo4j {version}. Use 5.26 or later.")
    foreign = [row["label"] for row in graph.read(stored("project/foreign_labels", labels=LABELS))]
    if foreign and find_project(graph) is None:
        raise InputError(
            f"This database already holds other nodes labelled {', '.join(sorted(foreign))}, which genetrellis "
            "would mistake for its own. Name another database in NEO4J_DATABASE, or leave out --uri."
        )
    for file in ("project/unique_gene", "project/unique_lock", "project/make_lock"):
        graph.write(stored(file))


def index_genes(graph: Graph) -> None:
    """For users' lookups by Entrez and Ensembl identifier. Whoever may only read the database goes without."""
    identifiers = ("entrez", "ensembl")
    with suppress(ClientError):
        graph.write(*(stored(f"project/index_{key}") for key in identifiers))
        graph.write(*(stored("project/await_index", name=f"genetrellis_{key}") for key in identifiers))


def format_raising() -> Statement:
    return stored("project/raise_format", format=FORMAT)


def save_project(graph: Graph, record: ProjectRecord) -> None:
    graph.write(stored("project/save", properties=asdict(record)))
