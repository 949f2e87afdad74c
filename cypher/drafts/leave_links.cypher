// Another report has taken the path of the document $id, so the user's links no longer go by that.
MATCH (link:DraftLink:Crossfoot)
WHERE link.linked AND $id IN [link.old, link.new]
SET link.old = nullIf(link.old, $id), link.new = nullIf(link.new, $id)
