// Comes before each query of this folder. For one gene, start_at_gene follows it.
MATCH (entry) WHERE id(entry) = $node
