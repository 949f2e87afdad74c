// What the graph holds, in the user's terms.
RETURN COUNT { (:Document:Crossfoot) } AS documents,
       COUNT { (:Correction:Crossfoot) } AS corrections,
       COUNT { (:Decision:Crossfoot) } AS decisions,
       EXISTS { (:Crossfoot {id: 'seeds'}) } AS has_seeds
