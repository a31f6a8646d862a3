MATCH (:Run {id: $id})<-[:BELONGS_TO]-(list:GeneList)
WHERE $name IS NULL OR list.name = $name
RETURN list.name AS name, list.genes AS genes
