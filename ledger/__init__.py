"""The append-only store, its projections, jobs and verification."""
