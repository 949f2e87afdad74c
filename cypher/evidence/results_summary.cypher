// What the document $id says of its results. No row means that it isn't stored.
MATCH (document:Crossfoot {id: $id})
RETURN document.is_paper AS is_paper, document.score_count AS score_count,
       document.results_digest AS results_digest
