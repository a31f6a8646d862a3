MATCH (run:Run {id: $id})
UNWIND $subnetworks AS properties
CREATE (subnetwork:Subnetwork)-[:BELONGS_TO]->(run)
SET subnetwork = properties, subnetwork.run = run.name
WITH collect(subnetwork) AS subnetworks
UNWIND $members AS row
MATCH (gene:Gene {symbol: row.gene})
WITH gene, row, subnetworks[row.subnetwork - 1] AS subnetwork
CREATE (gene)-[:IN_SUBNETWORK {probability: row.probability}]->(subnetwork)
