"""The fog of war, which hides all that the thief cannot see, and draws what has been explored as a blueprint."""
