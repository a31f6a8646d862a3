// The whole table. Browser shows up to 1,000 rows, and its download button saves all of them.
MATCH (:Run|Scores {name: $name})<-[row:SCORED]-(node)
RETURN <columns>
ORDER BY <order>
