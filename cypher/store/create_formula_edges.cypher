// An edge from a formula's result to each operand. Servers before 5.26 can't take an edge's
// type from a parameter, so each type has its own clause.
UNWIND $rows AS row
MATCH (result:Crossfoot {id: row.result}), (operand:Crossfoot {id: row.operand})
FOREACH (_ IN CASE row.edge WHEN 'ADDS' THEN [1] END |
  CREATE (result)-[edge:ADDS]->(operand) SET edge = row.properties)
FOREACH (_ IN CASE row.edge WHEN 'SUBTRACTS' THEN [1] END |
  CREATE (result)-[edge:SUBTRACTS]->(operand) SET edge = row.properties)
FOREACH (_ IN CASE row.edge WHEN 'NUMERATOR' THEN [1] END |
  CREATE (result)-[edge:NUMERATOR]->(operand) SET edge = row.properties)
FOREACH (_ IN CASE row.edge WHEN 'DENOMINATOR' THEN [1] END |
  CREATE (result)-[edge:DENOMINATOR]->(operand) SET edge = row.properties)
FOREACH (_ IN CASE row.edge WHEN 'NEW_VALUE' THEN [1] END |
  CREATE (result)-[edge:NEW_VALUE]->(operand) SET edge = row.properties)
FOREACH (_ IN CASE row.edge WHEN 'OLD_VALUE' THEN [1] END |
  CREATE (result)-[edge:OLD_VALUE]->(operand) SET edge = row.properties)
FOREACH (_ IN CASE row.edge WHEN 'AVERAGES' THEN [1] END |
  CREATE (result)-[edge:AVERAGES]->(operand) SET edge = row.properties)
