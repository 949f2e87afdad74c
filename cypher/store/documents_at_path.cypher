// The documents stored from the file at $path. An interchange file can hold many.
MATCH (document:Crossfoot:Document {path: $path})
RETURN document.id AS id, document.sha256 AS sha256
ORDER BY id
