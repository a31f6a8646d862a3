// A bounded batch, repeated by the caller: the server would first collect every edge of one long query.
MATCH ()-[edge:`<edges>`]->()
WITH edge LIMIT $batch
DELETE edge
RETURN count(*) AS done
