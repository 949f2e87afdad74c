// The metrics in which the dataset with the id $dataset has scores.
MATCH (:Crossfoot:Dataset {id: $dataset})<-[:ON_DATASET]-()-[:IN_METRIC]->(measure:Crossfoot)
RETURN DISTINCT measure.name AS metric
ORDER BY metric
