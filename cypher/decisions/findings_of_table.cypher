// The findings of the table $id in their order, each with the number of the decision on it.
MATCH (:Crossfoot {id: $id})-[:HAS_FINDING]->(finding:Crossfoot)
OPTIONAL MATCH (decision:Decision:Crossfoot)-[:ABOUT]->(finding)
RETURN finding.id AS id, decision.number AS decision_number
ORDER BY finding.position
