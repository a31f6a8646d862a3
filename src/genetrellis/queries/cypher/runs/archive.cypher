MATCH (:Run {id: $id})<-[:BELONGS_TO]-(archive:RunArchive)
RETURN archive.content AS content
