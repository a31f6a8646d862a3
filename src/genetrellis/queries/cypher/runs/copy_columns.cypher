// A gene with several rows in a source of scores takes their combination, which is therefore copied last.
MATCH (entry:Run|Scores {id: $id})<-[scored:SCORED|COMBINED]-(gene:Gene)
WITH gene, scored, CASE WHEN entry:Run THEN coalesce('_' + scored.series, '') ELSE '' END AS series
ORDER BY scored:COMBINED
CALL (gene, scored, series) {
  FOREACH (column IN $columns | SET gene[$copies[column + series]] = scored[column])
} IN TRANSACTIONS OF 5000 ROWS
