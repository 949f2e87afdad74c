// What tells this database from all others, whatever its address.
CALL db.info() YIELD id
RETURN id
