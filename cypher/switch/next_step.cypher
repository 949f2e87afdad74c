// The first step of the switch.
MATCH (step:CrossfootStep)
WITH step ORDER BY step.position LIMIT 1
RETURN step.name AS name, step.parameters AS parameters, step.repeats AS repeats
