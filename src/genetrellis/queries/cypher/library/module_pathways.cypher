// The sets and directly annotated GO terms that hold two or more of a module's genes, the best match first.
MATCH (:Module {run: $run, module: $module})<-[:IN_MODULE]-(gene:Gene)-[link:MEMBER_OF|ANNOTATED_WITH]->(set)
WITH set, gene, head(collect(link)) AS link ORDER BY gene.symbol
WITH set, collect(gene.symbol) AS genes, collect([gene, link, set]) AS path WHERE size(genes) > 1
WITH set, genes, path, COUNT { MATCH (set)<-[:MEMBER_OF|ANNOTATED_WITH]-(member) RETURN DISTINCT member } AS size
RETURN set.name AS set, size, size(genes) AS in_module, genes, path
ORDER BY in_module ^ 2 / size DESC, set LIMIT $limit
