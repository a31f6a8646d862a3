MATCH (gene:Gene)
WHERE any(key IN $keys WHERE gene[key] IS NOT NULL) OR any(label IN labels(gene) WHERE label IN $labels)
CALL (gene) {
  FOREACH (key IN $keys | REMOVE gene[key])
  FOREACH (label IN [held IN labels(gene) WHERE held IN $labels] | REMOVE gene:$(label))
} IN TRANSACTIONS OF 5000 ROWS
