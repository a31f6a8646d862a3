// The interactions among the genes of a set or GO term. A gene without one is left out.
MATCH (set:GeneSet|GOTerm) WHERE toLower($set) IN [toLower(set.name), toLower(set.id)]
MATCH (set)<-[:IS_A|PART_OF*0..]-(part)
WITH DISTINCT part
MATCH (part)<-[:MEMBER_OF|ANNOTATED_WITH]-(member:Gene)
WITH collect(DISTINCT member) AS members
UNWIND members AS member
MATCH found = (member)-[edge:`<edges>`]-(other) WHERE other IN members AND member.symbol < other.symbol
RETURN member.symbol AS gene, other.symbol AS other, max(edge.score) AS score, head(collect(found)) AS path
ORDER BY coalesce(score, 0) DESC, gene, other LIMIT $limit
