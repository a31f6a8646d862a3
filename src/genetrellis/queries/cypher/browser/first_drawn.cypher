CALL () {
<query>
}
WITH collect({<fields>}) AS rows
UNWIND range(0, size(rows) - 1) AS place
WITH place, rows[place] AS row
RETURN <columns>, CASE WHEN place < <drawn> THEN row.path END AS path
