// The pairs of documents that are drafts of one report by their content.
MATCH (new:Sketch)-[edge:RESEMBLES]->(old:Sketch)
RETURN split(old.id, '/')[0] AS old, split(new.id, '/')[0] AS new, edge.share AS share
