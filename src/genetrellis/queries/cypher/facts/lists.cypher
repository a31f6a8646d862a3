MATCH (list:GeneList)-[:BELONGS_TO]->(entry) WHERE NOT list.name IN $hidden_lists
RETURN [symbol IN list.genes WHERE $gene IS NULL OR symbol = $gene] AS genes, list.name AS list
