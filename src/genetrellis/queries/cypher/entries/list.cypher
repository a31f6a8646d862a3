CALL () {
  MATCH (entry:Network|Collection|Dataset|Ontology|Annotation|Tracks|Scores|Run|Unfinished)
  RETURN entry, properties(entry) AS properties
  UNION ALL
  // What is left of a run whose node a user deleted.
  MATCH (entry:RunArchive) WHERE NOT EXISTS { (entry)-[:BELONGS_TO]->() }
  RETURN entry, entry.run AS properties
}
RETURN properties, entry:Unfinished OR entry:RunArchive AS unfinished, entry:Shelved AS shelved, id(entry) AS node,
       [(entry)-[:USED]->(used) | used.name] AS uses
ORDER BY entry.created, entry.name
