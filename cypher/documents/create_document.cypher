// A document. Its running $text has a node of its own, so that returning a document stays light.
CREATE (document:Crossfoot:Document)
SET document = $properties
FOREACH (text IN [it IN [$text] WHERE it IS NOT NULL] |
  CREATE (document)-[:HAS_TEXT]->(:Crossfoot:Text {id: document.id + '/text', text: text}))
