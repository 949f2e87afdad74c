// The documents in whose tables the evidence model reads roles, in an order that only their
// contents decide.
MATCH (document:Crossfoot:Document)
WHERE document.is_paper AND NOT EXISTS { (document)<-[:DRAFT_AFTER]-(:Crossfoot) }
RETURN document.id AS id, document.sha256 AS sha256
ORDER BY sha256
