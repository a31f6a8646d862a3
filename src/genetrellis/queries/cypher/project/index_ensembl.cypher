CREATE INDEX genetrellis_ensembl IF NOT EXISTS FOR (gene:Gene) ON (gene.ensembl)
