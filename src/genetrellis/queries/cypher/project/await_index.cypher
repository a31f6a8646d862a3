CALL db.awaitIndex($name)
