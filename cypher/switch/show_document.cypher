// The document $id is whole.
MATCH (document:Crossfoot {id: $id})
SET document:Document
REMOVE document.staged_labels
