// The documents that haven't been compared with the others yet.
MATCH (document:Crossfoot:Document)
WHERE document.sketched IS NULL
RETURN document.id AS id, document.path AS path
ORDER BY id
