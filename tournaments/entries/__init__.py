"""Who plays: sign-up, check-in, withdrawals and penalties."""
