// The $most other documents that have the most of the $keys of the document $id.
UNWIND $keys AS key
// A figure that hundreds of documents print, as a famous baseline's score, tells nothing.
CALL (key) { MATCH (entry:Crossfoot {key: key}) RETURN entry LIMIT 200 }
WITH split(entry.id, '/')[0] AS other, count(*) AS shared
WHERE other <> $id
WITH other ORDER BY shared DESC, other LIMIT $most
MATCH (document:Crossfoot {id: other}), (sketch:Crossfoot {id: other + '/sketch'})
RETURN document {.id, .source, .sha256, .modified, .saved, .is_paper} AS document,
       sketch.sample AS sketch
