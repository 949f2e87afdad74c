// Every document, with what a user may call it by.
MATCH (document:Crossfoot:Document)
RETURN document.id AS id, document.source AS source, document.path AS path
ORDER BY source, path, id
