// The metrics in which the dataset with the key $dataset has scores.
MATCH (:Crossfoot:Dataset {key: $dataset})<-[:ON_DATASET]-()-[:IN_METRIC]->(measure:Crossfoot)
RETURN DISTINCT measure.name AS metric
ORDER BY metric
