MATCH (run:Run|Scores {id: $id})
SET run.copied = true
