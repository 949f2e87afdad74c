// How many findings and queries were dismissed, in each table that has any.
MATCH (:Decision:Crossfoot {decision: 'dismissed'})-[:ABOUT]->(finding:Crossfoot)
MATCH (document:Crossfoot)-[:HAS_TABLE]->(grid)-[has:HAS_FINDING|HAS_QUERY]->(finding)
WITH DISTINCT document, grid, has
RETURN document.id AS id, grid.id AS table_id,
       count(CASE type(has) WHEN 'HAS_FINDING' THEN 1 END) AS findings,
       count(CASE type(has) WHEN 'HAS_QUERY' THEN 1 END) AS queries
