// Keeps these $words beside the decision $number, and gives all that it has.
MATCH (decision:Crossfoot {id: 'decision:' + $number})
SET decision.also_said = CASE WHEN $words = [] THEN decision.also_said
                              ELSE coalesce(decision.also_said, []) + $words END
RETURN coalesce(decision.also_said, []) AS words
