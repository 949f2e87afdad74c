// What the graph holds, in the user's terms.
RETURN COUNT { (:Document:Crossfoot) } AS documents,
       COUNT { (:Correction:Crossfoot) } AS corrections,
       COUNT { (:Decision:Crossfoot) } AS decisions,
       COUNT { (it:Outcome:Crossfoot) WHERE it.status IN ['refused', 'locked', 'stopped'] } AS unread,
       COUNT { (:DraftLink:Crossfoot) } AS draft_links,
       EXISTS { (:Crossfoot {id: 'seeds'}) } AS has_seeds
