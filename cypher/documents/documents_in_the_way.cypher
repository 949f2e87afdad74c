// The document $id, and any other whose bytes have the hash $sha256.
MATCH (document:Crossfoot)
WHERE document.id = $id OR document.sha256 = $sha256
WITH document
WHERE document:Document
RETURN document.id AS id, document.path AS path, document.sha256 AS sha256,
       CASE WHEN document.rounding_stated THEN document.rounding END AS stated_rounding
ORDER BY path
