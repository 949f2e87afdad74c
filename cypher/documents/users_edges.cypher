// The edges that the user has given to nodes of the document $id. An end has an `id` if it is one
// of those nodes.
MATCH (node:Crossfoot)
WHERE node.id STARTS WITH $id
MATCH (node)-[edge]-(other)
WHERE NOT other:Crossfoot OR NOT (
  edge:HAS_TABLE|HAS_TEXT|HAS_PARAGRAPH|HAS_REFERENCE|HAS_TERMS|HAS_CELL|ROW_HEADER|COLUMN_HEADER
    |PARENT_OF|HAS_FINDING|SUSPECTS|HAS_QUERY|QUESTIONS|ABOUT|READ_FROM|OF_METHOD|ON_DATASET|IN_METRIC
    |DRAFT_AFTER|RESEMBLES
  OR edge:ADDS|SUBTRACTS|NUMERATOR|DENOMINATOR|NEW_VALUE|OLD_VALUE|AVERAGES
    |MULTIPLIES|WEIGHS|WEIGHTED_BY
    AND edge.formula IS NOT NULL)
WITH DISTINCT edge
RETURN type(edge) AS type, properties(edge) AS properties, [it IN [startNode(edge), endNode(edge)] | {
  id: CASE WHEN it:Crossfoot AND it.id STARTS WITH $id THEN it.id END,
  keeps_id: it:Document|Text|Concept,
  element: elementId(it)
}] AS ends
