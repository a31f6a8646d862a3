// From here on nothing lists or uses the entry; what it owns is cleared in batches afterwards.
MATCH (entry:Network|Collection|Dataset|Ontology|Annotation|Tracks|Scores|Run)
WHERE entry.id IN $ids
REMOVE entry:$(entry.kind)
SET entry:Unfinished
