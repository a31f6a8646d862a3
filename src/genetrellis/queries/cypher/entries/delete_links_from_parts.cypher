// A few links go faster together with their part.
MATCH (:Unfinished {id: $id})<-[:IN_COLLECTION|IN_DATASET|IN_ONTOLOGY|BELONGS_TO]-(part)
WHERE COUNT { (part)-->() } > 10
MATCH (part)-[link:!IN_COLLECTION&!IN_DATASET&!IN_ONTOLOGY&!BELONGS_TO]->()
WITH link ORDER BY id(link)
CALL (link) { DELETE link } IN TRANSACTIONS OF 20000 ROWS
