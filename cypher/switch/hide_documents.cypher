// The documents $ids are about to be no longer whole.
UNWIND $ids AS id
MATCH (document:Crossfoot {id: id})
REMOVE document:Document
