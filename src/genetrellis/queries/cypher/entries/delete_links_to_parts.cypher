// One direction at a time, since a link between two parts would else be met twice.
MATCH (:Unfinished {id: $id})<-[:IN_COLLECTION|IN_DATASET|IN_ONTOLOGY|BELONGS_TO]-(part)
MATCH (part)<-[link]-()
WITH link ORDER BY id(link)
CALL (link) { DELETE link } IN TRANSACTIONS OF 20000 ROWS
