// The file that the document or table $id was read from.
MATCH (:Crossfoot {id: $id})<-[:HAS_TABLE*0..1]-(document:Document)
RETURN document.source AS source, document.path AS path, document.sha256 AS sha256
