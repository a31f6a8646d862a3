MATCH (:Run|Scores {id: $id})<-[scored:SCORED]-(target)
RETURN CASE WHEN target:Gene THEN target.symbol WHEN target:Sample THEN target.sample
            WHEN target:Motif THEN target.motif WHEN target:Module THEN target.module
            ELSE target.name END AS target,
       properties(scored) AS scores
