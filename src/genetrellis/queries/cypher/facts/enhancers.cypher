// A run can have half a million rows, which travel several times faster by column.
MATCH (gene:Gene)<-[near:NEAR]-(enhancer:Enhancer)-[:BELONGS_TO]->(entry)
WITH collect(gene.symbol) AS genes, collect(enhancer) AS found, collect(coalesce(near.distance, NaN)) AS distance
RETURN {
  genes: genes, distance: distance, chrom: [one IN found | one.chrom], start: [one IN found | one.start],
  end: [one IN found | one.end], state: [one IN found | one.state]
} AS columns
