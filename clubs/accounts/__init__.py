"""Signing in, invitations, and granting roles."""
