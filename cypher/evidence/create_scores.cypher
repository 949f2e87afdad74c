// Scores, joined to their cell and to the concepts that the paper states. Each edge keeps the
// name as that paper prints it.
UNWIND $rows AS row
MATCH (cell:Crossfoot {id: row.cell})
CREATE (score:Crossfoot:Score)-[:READ_FROM]->(cell)
SET score = row.properties
FOREACH (concept IN [it IN [row.method] WHERE it IS NOT NULL] |
  MERGE (method:Crossfoot {id: concept.id})
  ON CREATE SET method:Concept:Method, method.key = concept.key, method.local = concept.local
  CREATE (score)-[edge:OF_METHOD]->(method) SET edge = concept.mention)
FOREACH (concept IN [it IN [row.dataset] WHERE it IS NOT NULL] |
  MERGE (dataset:Crossfoot {id: concept.id})
  ON CREATE SET dataset:Concept:Dataset, dataset.key = concept.key, dataset.local = concept.local
  CREATE (score)-[edge:ON_DATASET]->(dataset) SET edge = concept.mention)
FOREACH (concept IN [it IN [row.metric] WHERE it IS NOT NULL] |
  MERGE (metric:Crossfoot {id: concept.id})
  ON CREATE SET metric:Concept:Metric, metric.key = concept.key, metric.local = concept.local
  CREATE (score)-[edge:IN_METRIC]->(metric) SET edge = concept.mention)
