// Ends the decision $number at the document $id and its later drafts, where another takes its place.
MATCH (decision:Crossfoot {id: 'decision:' + $number}), (document:Crossfoot {id: $id})
SET decision.ended = coalesce(decision.ended, []) + [document.id, document.sha256]
