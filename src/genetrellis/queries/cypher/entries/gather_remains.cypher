// Gives the parts of a run whose node a user deleted a node again, so that they are cleared like any other's.
MATCH (archive:RunArchive) WHERE id(archive) = $node
CREATE (archive)-[:BELONGS_TO]->(entry:Unfinished)
SET entry = $properties
WITH entry
MATCH (part:GeneList|Module|Subnetwork|Enhancer|Motif)
WHERE (part:GeneList OR part.run = entry.name) AND NOT EXISTS { (part)-[:BELONGS_TO]->() }
CREATE (part)-[:BELONGS_TO]->(entry)
