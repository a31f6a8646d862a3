MATCH (gene:Gene)-[place:LOCATED_IN]->(entry)
RETURN gene.symbol AS genes, place.chrom AS chrom, place.start AS start, place.end AS end, place.strand AS strand
