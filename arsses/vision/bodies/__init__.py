"""What one fixed camera makes of the people before it: its own place, their silhouettes, bibs and feet."""
