// What the documents with these $ids are put in order by.
UNWIND $ids AS id
MATCH (document:Crossfoot {id: id})
RETURN document {.id, .source, .sha256, .modified, .saved, .replaced} AS document
