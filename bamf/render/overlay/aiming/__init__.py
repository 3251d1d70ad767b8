"""What a click or a key would do: the cursor, flights, trails, prompts and tooltips."""
