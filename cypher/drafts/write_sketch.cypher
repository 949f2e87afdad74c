// The $sketch of the document $id, and a node for each of its $keys, since an index can't look
// into a list. No row means that another command has removed or replaced the document.
MATCH (document:Crossfoot {id: $id})
WHERE document.sha256 = $sha256
CALL () {
  MATCH (old:Crossfoot) WHERE old.id STARTS WITH $id + '/sketch' DETACH DELETE old
}
SET document += $dates, document.sketched = true
CREATE (:Crossfoot:Sketch {id: $id + '/sketch', sample: $sketch})
FOREACH (key IN $keys | CREATE (:Crossfoot:SketchKey {id: $id + '/sketch:' + key, key: key}))
RETURN document {.id, .source, .sha256, .modified, .saved, .is_paper} AS document
