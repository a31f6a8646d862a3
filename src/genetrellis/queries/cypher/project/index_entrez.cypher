CREATE INDEX genetrellis_entrez IF NOT EXISTS FOR (gene:Gene) ON (gene.entrez)
