// This line, or those of start_at_gene, come before each other query of this folder.
MATCH (entry:Network|Collection|Dataset|Ontology|Annotation|Scores|Run {id: $id})
