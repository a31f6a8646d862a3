MATCH (entry:Shelved)
REMOVE entry:Unfinished:Shelved
SET entry:$(entry.kind), entry.copied = CASE WHEN entry.kind IN ['Run', 'Scores'] THEN false END
