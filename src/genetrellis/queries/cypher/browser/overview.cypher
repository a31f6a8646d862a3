// The project's sources and runs, and what each run used.
MATCH (entry:Network|Collection|Dataset|Ontology|Annotation|Tracks|Scores|Run) WHERE entry.provenance IS NOT NULL
RETURN entry.name AS name, coalesce(entry.method, entry.kind) AS kind, entry.summary AS summary,
       [entry] + [(entry)-[used:USED]->(source) | [used, source]] AS path
ORDER BY name
