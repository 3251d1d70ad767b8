"""The fog of war, which hides all that the thief cannot see and shows what he has explored."""
