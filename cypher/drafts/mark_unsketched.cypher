// Has every document compared with the others anew.
MATCH (document:Crossfoot:Document)
REMOVE document.sketched
