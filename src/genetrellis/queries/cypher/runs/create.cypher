// A run with parts of its own is already there, unfinished.
MERGE (run:Unfinished {id: $properties.id})
REMOVE run:Unfinished
SET run:Run, run = $properties
WITH run
CALL (run) {
  MATCH (used:Network|Collection|Dataset|Ontology|Annotation|Tracks|Scores|Run) WHERE used.id IN $used
  CREATE (run)-[:USED]->(used)
}
CALL (run) {
  UNWIND keys($lists) AS name
  CREATE (:GeneList {name: name, genes: $lists[name]})-[:BELONGS_TO]->(run)
}
