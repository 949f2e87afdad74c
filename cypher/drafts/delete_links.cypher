// What the user said of pairs of documents, by its $ids.
UNWIND $ids AS id
MATCH (link:Crossfoot {id: id})
DETACH DELETE link
