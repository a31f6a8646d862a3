"""`ingest tracks`."""

from collections import Counter
from dataclasses import replace

from genetrellis.loaders.genome.chromosomes import check_one_build
from genetrellis.loaders.genome.tracks import read_tracks
from genetrellis.options.epigenome import TrackOptions
from genetrellis.options.init import HUMAN
from genetrellis.queries.genome import save_tracks
from genetrellis.workflows.selection.track_records import record_of
from genetrellis.workflows.store.provenance import Provenance
from genetrellis.workflows.store.sources import Source
from genetrellis.workflows.store.workspace import Workspace
from genetrellis.workflows.wording import listing


def prepare(workspace: Workspace, options: TrackOptions) -> Source:
    tracks = [replace(track, layout=replace(track.layout, build=options.build)) for track in read_tracks(options.sheet)]
    check_one_build([track.layout for track in tracks], human=_is_human(workspace))
    records = sorted((record_of(track, workspace.folder) for track in tracks), key=lambda row: row["identity"])
    numbered = [{**record, "number": number} for number, record in enumerate(records)]

    def identify(provenance: Provenance) -> None:
        """By the files and their labels, not by the sheet, whose paths change when the files move."""
        provenance.inputs.extend({"path": record["file"], "sha256": record["sha256"]} for record in records)
        provenance.add_list("the sheet", "tracks", (record["identity"] for record in records))

    marks, groups = sorted({track.mark for track in tracks}), sorted({track.group for track in tracks})
    return Source(
        kind="Tracks",
        format=", ".join(sorted({track.format for track in tracks})),
        files=[],
        summary=f"{len(tracks):,} files of {listing(marks)} in {listing(groups)}",
        counts=Counter(f"{track.mark}, {track.group}: {track.format}" for track in tracks),
        load=lambda graph, entry, _: save_tracks(graph, entry, numbered),
        properties={"marks": marks, "groups": groups},
        identify=identify,
        load_again=True,
    )


def _is_human(workspace: Workspace) -> bool:
    if not workspace.exists():
        return True
    with workspace.open() as project:
        return project.record.organism == HUMAN
