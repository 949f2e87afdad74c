// The documents in whose tables the evidence model reads roles, in an order that only their
// contents decide.
MATCH (document:Crossfoot:Document {is_paper: true})
RETURN document.id AS id, document.sha256 AS sha256, document.results_digest AS results_digest
ORDER BY sha256
