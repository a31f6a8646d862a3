MATCH (run:Run {id: $id})
UNWIND $modules AS properties
CREATE (module:Module)-[:BELONGS_TO]->(run)
SET module = properties, module.run = run.name
WITH collect(module) AS modules
CALL (modules) {
  UNWIND $members AS row
  MATCH (gene:Gene {symbol: row.gene})
  WITH gene, row, modules[row.module - 1] AS module
  CREATE (gene)-[:IN_MODULE {membership: row.membership, rank: row.rank}]->(module)
}
UNWIND $pairs AS pair
WITH pair, modules[pair.module_a - 1] AS first, modules[pair.module_b - 1] AS second
CREATE (first)-[:COUPLED_TO {strength: pair.strength, excess: pair.excess}]->(second)
