// The outcomes with these $ids.
UNWIND $ids AS id
MATCH (it:Crossfoot:Outcome {id: id})
DETACH DELETE it
