// The documents whose name or id is $name, and those from the file at $path.
MATCH (document:Crossfoot)
WHERE document.source = $name OR document.id = $name OR document.path = $path
WITH document
WHERE document:Document
RETURN document.id AS id, document.source AS source, document.path AS path,
       document.sha256 AS sha256
ORDER BY source, path, id
