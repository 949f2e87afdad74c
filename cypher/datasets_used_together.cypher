// The datasets that papers use together with a given one, the most often first.
// $dataset: the dataset's name
// Columns: dataset, paper_count, papers
MATCH (given:Crossfoot)
WHERE given.id = $dataset OR given.name = $dataset
WITH given
WHERE given:Dataset
MATCH (given)<-[:ON_DATASET]-()-[:READ_FROM]->()<-[:HAS_CELL]-()
      <-[:HAS_TABLE]-(document)
WITH DISTINCT given, document
MATCH (document)-[:HAS_TABLE]->()-[:HAS_CELL]->()<-[:READ_FROM]-()-[:ON_DATASET]->(other:Crossfoot)
WHERE other <> given
WITH DISTINCT other, document
ORDER BY document.source
RETURN other.name AS dataset, count(document) AS paper_count, collect(document.source) AS papers
ORDER BY paper_count DESC, dataset
