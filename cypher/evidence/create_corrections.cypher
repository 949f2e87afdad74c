// The user's corrections. No edge joins them to a document, so they outlive every one.
UNWIND $rows AS row
CREATE (correction:Crossfoot:Correction)
SET correction = row, correction.id = 'correction:' + row.number
