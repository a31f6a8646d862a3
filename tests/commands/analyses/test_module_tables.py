"""The tables of a module analysis, without a database."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

from genetrellis.workflows.analyses.modules.inputs import ModuleSamples
from genetrellis.workflows.analyses.modules.tables import gene_table, member_table
from genetrellis.workflows.analyses.modules.traits import trait_tables


def test_a_gene_may_be_in_several_modules_or_in_none():
    memberships = np.array([[0, 0], [0.5, 0.8], [1, 0], [0, 1]])
    found = SimpleNamespace(labels=np.array([-1, 1, 0, 1]), memberships=memberships)
    members = member_table(found, genes := pd.Index(list("ABCD")))
    assert members.to_numpy().tolist() == [["C", 1, 1, 1], ["B", 1, 0.5, 2], ["D", 2, 1, 1], ["B", 2, 0.8, 2]]
    assert gene_table(found, genes, members).iloc[:, :2].to_numpy().tolist() == [["C", 1], ["D", 2], ["B", 2], ["A", 0]]


def test_directions_and_the_traits_that_go_with_the_phenotype():
    random, ill = np.random.default_rng(0), np.arange(60) % 2
    traits = pd.DataFrame(
        {
            "state": np.where(ill, "ill", "well"),
            "fever": ill + random.normal(0, 0.5, 60),
            "site": np.repeat(["a", "b", "c"], 20),
        }
    )
    scores = np.column_stack([-ill, traits["site"] == "b"]) + random.normal(0, 0.2, (60, 2))
    samples, notes = ModuleSamples(traits, traits["state"], None, None, traits[[]], None), []
    tables = trait_tables(scores, pd.Index([1, 2]), samples, notes)
    direction = tables["traits"].set_index(["module", "trait"])["direction"]
    assert direction[[(1, "state"), (1, "fever"), (2, "site")]].tolist() == ["highest in well", "falls", "highest in b"]
    [correlation] = tables["directions"].query("module == 1 and level == 'ill'")["correlation"]
    assert correlation == pytest.approx(spearmanr(scores[:, 0], ill)[0])
    [note] = notes
    assert "correlate with state" in note
    assert "too small: fever." in note
