MATCH (run:Run {id: $id})<-[:BELONGS_TO]-(module:Module)
RETURN module.module AS module, id(module) AS node, module.name AS name,
  COLLECT {
    MATCH (module)<-[member:IN_MODULE]-(gene:Gene)
    RETURN [gene.symbol, member.membership, EXISTS { (gene)-[:SCORED {module: module.module}]->(run) }]
    ORDER BY member.rank, gene.symbol
  } AS members
ORDER BY module
