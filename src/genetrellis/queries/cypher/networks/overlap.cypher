// For each of $genes, its similarity to every gene with which it shares a neighbour:
// the mean of Jaccard = shared / (total - shared) and Dice = 2 shared / total, where total is the sum of the degrees.
// A stored network holds each pair once. $surplus gives, by symbol, the relationships that a user has added
// and that are no further neighbour: self-loops, second edges, and edges to nodes that are no gene.
UNWIND $genes AS symbol
MATCH (gene:Gene {symbol: symbol})
CALL (gene) {
  WITH COLLECT {
    MATCH (gene)-[:`<edges>`]-(near:Gene) WHERE near <> gene AND near.symbol IS NOT NULL RETURN DISTINCT near
  } AS neighbours
  UNWIND neighbours AS near
  MATCH (near)-[:`<edges>`]-(other)
  WHERE other <> gene AND other <> near
  WITH size(neighbours) AS degree, other, count(DISTINCT near) AS shared
  WHERE other:Gene AND other.symbol IS NOT NULL
  WITH other, shared, degree + COUNT { (other)-[:`<edges>`]-() } - coalesce($surplus[other.symbol], 0) AS total
  WITH other, shared, toFloat(shared) / (total - shared) AS jaccard, 2.0 * shared / total AS dice
  RETURN collect(other.symbol) AS other, collect(shared) AS shared, collect(jaccard) AS jaccard,
         collect(dice) AS dice, collect((jaccard + dice) / 2) AS similarity
}
RETURN symbol AS gene, other, similarity, jaccard, dice, shared
