MATCH (gene:Gene {symbol: $gene})
RETURN gene {.name, .entrez, .ensembl, .previous, .aliases} AS identity,
  COLLECT {
    MATCH (gene)-[scored:SCORED]->(run:Run|Scores) RETURN {run: run.name, scores: properties(scored)}
  } AS scores,
  COLLECT {
    MATCH (list:GeneList)-[:BELONGS_TO]->(run:Run) WHERE NOT list.name IN ['tested', 'ranking'] AND $gene IN list.genes
    RETURN {run: run.name, list: list.name} ORDER BY list.name
  } AS lists,
  COLLECT {
    MATCH (gene)-[:MEMBER_OF|ANNOTATED_WITH]->(set)-[:IN_COLLECTION|IN_ONTOLOGY]->(source:!Unfinished)
    WITH DISTINCT set, source
    WITH set, source, COLLECT {
      MATCH (set)-[scored:SCORED]->(run:Run) WHERE scored.padj < 0.05 RETURN run.name ORDER BY run.name
    } AS runs
    RETURN {source: source.name, set: set.name, significant_in: runs} ORDER BY size(runs) DESC, source.name, set.name
  } AS sets,
  COLLECT {
    MATCH (gene)-[measured:MEASURED_IN]->(dataset:Dataset) RETURN {dataset: dataset.name, values: measured.values}
  } AS expression,
  COLLECT {
    MATCH (gene)-[place:LOCATED_IN]->(annotation:Annotation)
    RETURN place {annotation: annotation.name, .chrom, .start, .end, .strand}
  } AS places,
  COLLECT {
    MATCH (gene)-[member:IN_MODULE]->(module:Module)-[:BELONGS_TO]->(:Run)
    RETURN module {.run, .module, .name, .size, membership: member.membership, rank: member.rank}
    ORDER BY module.run, member.membership DESC
  } AS modules,
  COLLECT {
    MATCH (gene)-[pair:BIOMARKER_PAIR]-(partner) RETURN pair {.run, partner: partner.symbol, .weight}
  } AS pairs,
  COLLECT {
    MATCH (gene)<-[near:NEAR]-(enhancer:Enhancer)-[:BELONGS_TO]->(:Run)
    WITH near, enhancer, COLLECT { MATCH (enhancer)<-[:FOUND_IN]-(motif) RETURN DISTINCT motif.name } AS motifs
    RETURN enhancer {.run, .chrom, .start, .end, .state, distance: near.distance, motifs} ORDER BY near.distance
  } AS enhancers,
  COLLECT {
    MATCH (gene)-[:BINDS]->(motif:Motif)-[scored:SCORED]->(:Run)
    RETURN motif {.run, .motif, .name, padj: scored.padj} ORDER BY scored.padj
  } AS motifs
