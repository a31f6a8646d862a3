MATCH (entry:Network|Collection|Dataset|Ontology|Annotation|Tracks|Scores|Run)
WHERE entry.id IN $ids
REMOVE entry:$(entry.kind)
SET entry:Unfinished:Shelved
