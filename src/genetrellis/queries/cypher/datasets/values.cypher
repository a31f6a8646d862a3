UNWIND $links AS link
MATCH ()-[measured]->() WHERE id(measured) = link
RETURN CASE WHEN $samples IS NULL THEN measured.values ELSE [index IN $samples | measured.values[index]] END AS values,
       size(measured.values) AS size
