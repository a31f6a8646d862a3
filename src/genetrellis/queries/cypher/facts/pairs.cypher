MATCH (gene:Gene)-[pair:BIOMARKER_PAIR {run_id: $id}]-(partner)
RETURN gene.symbol AS genes, partner.symbol AS partner, pair.weight AS weight
