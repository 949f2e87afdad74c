// The dates and the sketch of the document $id, and the dates of any other with the hash $sha256.
MATCH (document:Crossfoot)
WHERE document.id = $id OR document.sha256 = $sha256
WITH document
WHERE document:Document AND document.modified IS NOT NULL
RETURN document.sha256 AS sha256, document.modified AS modified, document.saved AS saved,
       coalesce(document.replaced, []) AS replaced,
       head(COLLECT {
         MATCH (it:Crossfoot {id: $id + '/sketch'}) WHERE document.id = $id RETURN it.sample
       }) AS sketch
ORDER BY document.id
