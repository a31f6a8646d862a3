// The runs and tables that score a gene, with its values in each.
MATCH path = (:Gene {symbol: $gene})-[scored:SCORED]->(entry:Run|Scores)
WITH entry, path, [key IN entry.columns WHERE scored[key] IS NOT NULL | key + ': ' + toString(scored[key])] AS values
RETURN entry.name AS name, coalesce(entry.method, entry.kind) AS kind, values, path
ORDER BY name LIMIT $limit
