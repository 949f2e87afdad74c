// A step of the coming switch.
CREATE (step:CrossfootStep)
SET step = $properties
