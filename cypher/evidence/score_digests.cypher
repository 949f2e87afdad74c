// What stands for each paper's scores.
MATCH (document:Crossfoot:Document)
WHERE document.score_count > 0
RETURN document.id AS id, document.results_digest AS digest
ORDER BY id
