// An edge without a score counts as 1. A score that is no number becomes NaN, which the caller reports.
UNWIND $genes AS node
MATCH (gene)-[edge:`<edges>`]->(other) WHERE id(gene) = node
RETURN node, collect(id(other)) AS neighbours, collect(coalesce(toFloatOrNull(coalesce(edge.score, 1.0)), NaN)) AS scores
