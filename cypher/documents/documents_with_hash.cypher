// The documents whose bytes have the hash $sha256.
MATCH (document:Crossfoot:Document {sha256: $sha256})
RETURN document.id AS id, document.path AS path
ORDER BY path
