"""Kits: folders that install and start Paiju on a laptop without internet."""
