"""What the settings are made from: the environment, the database backend, checks and logs."""
