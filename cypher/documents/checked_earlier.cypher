// The documents that were last checked by a release that raised no queries.
MATCH (document:Crossfoot:Document)
WHERE document.query_count IS NULL
RETURN document.id AS id, document.source AS source
ORDER BY source, id
