MATCH (entry:Unfinished {id: $id})
REMOVE entry:Unfinished
SET entry:$(entry.kind), entry.copies = $copies
RETURN id(entry) AS node
