// The genes of one subnetwork, the most probable first. For another subnetwork, change its number.
MATCH (:Subnetwork {run: $run, subnetwork: $subnetwork})<-[member:IN_SUBNETWORK]-(node:Gene)
RETURN node.symbol AS gene, node.name AS name, member.probability AS probability, node AS path
ORDER BY probability DESC, gene LIMIT $limit
