// What stands for the results of the document $id. No row means that it is no paper.
MATCH (document:Crossfoot {id: $id})
WHERE document.is_paper
RETURN document.results_digest AS digest
