// About how many nodes and edges a backup will have, from the counts that Neo4j keeps.
CALL () { MATCH (node:Crossfoot) RETURN count(node) AS nodes }
CALL () { MATCH (:Crossfoot)-[edge]->() RETURN count(edge) AS edges }
RETURN nodes + edges AS count
