// The printed number of each page of the document $id, where its PDF states them.
MATCH (document:Crossfoot {id: $id})
UNWIND document.page_labels AS label
RETURN label
