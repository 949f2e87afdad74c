// The pairs of stored documents that the user has linked or parted, in the order of saying so.
// A document is known by its id or by the hash of its bytes.
MATCH (link:DraftLink:Crossfoot)
UNWIND COLLECT {
  MATCH (it:Crossfoot) WHERE it.id = link.old OR it.sha256 = link.old_sha256 RETURN it
} AS old
UNWIND COLLECT {
  MATCH (it:Crossfoot) WHERE it.id = link.new OR it.sha256 = link.new_sha256 RETURN it
} AS new
WITH link, old, new
WHERE old:Document AND new:Document AND old <> new
RETURN link.id AS id, link.linked AS linked, old.id AS old, new.id AS new,
       old.sha256 <> link.old_sha256 AS old_is_replaced
ORDER BY link.made, id, old, new
