MATCH (run:Run {id: $id})
CREATE (:RunArchive {run: $run, content: $content})-[:BELONGS_TO]->(run)
