// How each paper spells the concept with this $label and $key.
MATCH (concept:Crossfoot {key: $key})<-[mention]-(:Crossfoot:Score)-[:READ_FROM]->()
      <-[:HAS_CELL]-()<-[:HAS_TABLE]-(document)
WHERE $label IN labels(concept)
RETURN DISTINCT document.source AS source, mention.printed AS printed, mention.name AS name
