// The documents stored from the files at $paths. An interchange file can hold many.
UNWIND $paths AS path
MATCH (document:Crossfoot {path: path})
WHERE document:Document
RETURN path, document.id AS id, document.sha256 AS sha256,
       CASE WHEN document.rounding_stated THEN document.rounding END AS stated_rounding
