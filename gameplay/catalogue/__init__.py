"""The games on offer: their rules pages, cards and hand calculator."""
