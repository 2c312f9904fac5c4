"""Practice: one player against bots, with no account, and outside the ledger."""
