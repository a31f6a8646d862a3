MATCH (gene:Gene)-[measured:MEASURED_IN]->(entry)
RETURN gene.symbol AS genes, measured.values AS values
