MATCH (sample:Sample)-[:IN_DATASET]->(dataset:Dataset {id: $id})
SET sample += $traits[sample.sample]
WITH DISTINCT dataset
SET dataset.traits = $columns, dataset.sheets = $sheets
