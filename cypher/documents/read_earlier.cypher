// The documents that were read for an earlier format than $version.
MATCH (document:Crossfoot:Document)
WHERE document.read_for_format < $version
RETURN document.id AS id, document.source AS source, document.path AS path,
       document.sha256 AS sha256, document.is_paper AS is_paper
ORDER BY source, path, id
