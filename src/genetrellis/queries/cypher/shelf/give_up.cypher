// The name, and what it put on the genes, now belong to the entry that took its place.
MATCH (entry:Shelved)
REMOVE entry:Shelved, entry.copies, entry.labels
SET entry.name = $prefix + entry.name
