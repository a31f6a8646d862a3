MATCH (gene:Gene)-[edge:`<edges>`]-(neighbour:Gene) WHERE neighbour <> gene
RETURN gene.symbol AS genes, neighbour.symbol AS gene, max(edge.score) AS score
