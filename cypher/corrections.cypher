// The user's corrections, in the order in which they count.
// Columns: number, kind, role, name, value, source
MATCH (it:Crossfoot:Correction)
RETURN it.number AS number, it.kind AS kind, it.role AS role, it.name AS name, it.value AS value,
       it.source AS source
ORDER BY number
