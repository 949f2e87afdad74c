// The findings and then the queries of the table $id, each with the number of the decision on it.
MATCH (:Crossfoot {id: $id})-[:HAS_FINDING|HAS_QUERY]->(finding:Crossfoot)
OPTIONAL MATCH (decision:Decision:Crossfoot)-[:ABOUT]->(finding)
RETURN finding.id AS id, decision.number AS decision_number
ORDER BY finding:Query, finding.position
