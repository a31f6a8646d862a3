// A run's modules, each with its five most central genes.
MATCH path = (module:Module {run: $run})<-[member:IN_MODULE]-(gene:Gene) WHERE member.rank <= 5
RETURN module.module AS module, module.name AS name, gene.symbol AS gene, member.membership AS membership, path
ORDER BY module, member.rank LIMIT $limit
