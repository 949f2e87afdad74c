// The first step of a switch.
MATCH (step:CrossfootStep)
WITH step ORDER BY step.position LIMIT 1
DELETE step
RETURN count(*) AS count
