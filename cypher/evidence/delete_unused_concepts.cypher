// Those of the concepts $ids that no score uses.
UNWIND $ids AS id
MATCH (concept:Crossfoot {id: id})
WHERE NOT EXISTS { (concept)<-[:OF_METHOD|ON_DATASET|IN_METRIC]-(:Crossfoot) }
DETACH DELETE concept
