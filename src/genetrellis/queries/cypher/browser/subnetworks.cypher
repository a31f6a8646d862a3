// A run's subnetworks, each with its five most probable genes.
MATCH (part:Subnetwork {run: $run})
CALL (part) {
  MATCH path = (part)<-[member:IN_SUBNETWORK]-(node:Gene)
  RETURN node.symbol AS gene, member.probability AS probability, path ORDER BY probability DESC, gene LIMIT 5
}
RETURN part.subnetwork AS subnetwork, part.name AS name, gene, probability, path
ORDER BY subnetwork, probability DESC, gene LIMIT $limit
