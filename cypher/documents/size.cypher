// The size of the documents $ids together, as `large_documents.size_of` reckons it.
UNWIND $ids AS id
MATCH (document:Crossfoot {id: id})
RETURN sum(
  reduce(
    cells = 0,
    it IN [(document)-[:HAS_TABLE]->(table) | COUNT { (table)-[:HAS_CELL]->() }] | cells + it)
  + COUNT { (document)-[:HAS_PARAGRAPH]->() } + 2 * document.score_count) AS count
