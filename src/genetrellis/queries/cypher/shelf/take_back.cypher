MATCH (entry:Shelved)
REMOVE entry:Unfinished:Shelved
SET entry:$(entry.kind), entry.copied = CASE entry.kind WHEN 'Run' THEN false END
