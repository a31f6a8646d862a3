// One row, because the driver spends longer on a row than on a hundred numbers. Values that were removed give [].
UNWIND $links AS link
MATCH ()-[measured]->() WHERE id(measured) = link
WITH coalesce(measured.values, []) AS values
RETURN collect(CASE WHEN $samples IS NULL THEN values ELSE [index IN $samples | values[index]] END) AS values,
       collect(size(values)) AS sizes
