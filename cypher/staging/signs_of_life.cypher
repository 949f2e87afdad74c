// The open transactions of the command that stages under this $token.
SHOW TRANSACTIONS YIELD metaData
WHERE metaData.crossfoot_staging = $token
RETURN count(*) AS count
