MATCH (gene:Gene)<-[near:NEAR]-(enhancer:Enhancer)-[:BELONGS_TO]->(entry)
RETURN gene.symbol AS genes, enhancer.chrom AS chrom, enhancer.start AS start, enhancer.end AS end,
       enhancer.state AS state, near.distance AS distance
