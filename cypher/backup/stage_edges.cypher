// A backup's edges. One whose end is missing isn't counted.
UNWIND $rows AS row
MATCH (start:CrossfootStaged {id: row[0]}), (end:CrossfootStaged {id: row[2]})
CREATE (start)-[edge:$(row[1])]->(end)
SET edge = row[3]
RETURN count(*) AS count
