// The tables that have findings.
MATCH (:Crossfoot:Finding)<-[:HAS_FINDING]-(table)
RETURN DISTINCT table.id AS id
