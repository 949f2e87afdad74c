// Parts drafts that no longer come after each other.
UNWIND $rows AS row
MATCH (:Crossfoot {id: row.new})-[edge:DRAFT_AFTER]->(:Crossfoot {id: row.old})
DELETE edge
