// The dates of the document $id, and of any other whose bytes have the hash $sha256.
MATCH (document:Crossfoot)
WHERE document.id = $id OR document.sha256 = $sha256
WITH document
WHERE document:Document AND document.modified IS NOT NULL
RETURN document.sha256 AS sha256, document.modified AS modified, document.saved AS saved,
       coalesce(document.replaced, []) AS replaced
ORDER BY document.id
