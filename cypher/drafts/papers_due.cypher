// The papers whose scores count though a later draft is stored, or don't though none is.
MATCH (document:Crossfoot:Document)
WHERE document.is_paper
WITH document, EXISTS { (document)<-[:DRAFT_AFTER]-(:Crossfoot) } AS superseded
WHERE superseded <> (coalesce(document.results_digest, '') = 'withdrawn')
RETURN document.id AS id, superseded
