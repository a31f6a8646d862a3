"""Stores a run's subnetworks."""

import pandas as pd

from genetrellis.queries.statements import Statement, stored
from genetrellis.queries.transfer import as_maps


def subnetwork_creation(run_id: str, subnetworks: pd.DataFrame, members: pd.DataFrame) -> Statement:
    """`subnetworks` is in the order of their numbers, from 1."""
    links = members[["gene", "subnetwork", "probability"]]
    return stored("runs/create_subnetworks", id=run_id, subnetworks=as_maps(subnetworks), members=as_maps(links))
