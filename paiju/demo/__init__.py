"""An invented club to try Paiju with."""
