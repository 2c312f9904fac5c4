"""Links that let somebody with no account score a table, or enter results."""
