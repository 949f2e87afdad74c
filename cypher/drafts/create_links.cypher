// What the user says of pairs of documents. Its id is under no document's, so it outlives both.
UNWIND $rows AS row
MATCH (old:Crossfoot {id: row.old}), (new:Crossfoot {id: row.new})
MERGE (link:Crossfoot {id: 'draft link:' + old.sha256 + ':' + new.sha256})
SET link:DraftLink, link += row, link.old_sha256 = old.sha256, link.new_sha256 = new.sha256,
    link.made = $made
