// The documents that were last checked by an earlier release.
MATCH (document:Crossfoot:Document)
WHERE document.outdated
RETURN document.id AS id, document.source AS source
ORDER BY source, id
