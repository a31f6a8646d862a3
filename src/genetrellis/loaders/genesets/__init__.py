"""Files of gene sets, and the Gene Ontology."""
