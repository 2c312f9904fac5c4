"""The players' signatures on a score sheet."""
