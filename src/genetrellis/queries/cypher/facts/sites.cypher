MATCH (gene:Gene)<-[:NEAR]-(enhancer:Enhancer)<-[:FOUND_IN]-(motif:Motif)-[:BELONGS_TO]->(entry)
WITH enhancer, collect(DISTINCT gene.symbol) AS genes, collect(DISTINCT motif.name) AS motifs
RETURN genes, enhancer.run AS run, enhancer.chrom AS chrom, enhancer.start AS start, motifs
