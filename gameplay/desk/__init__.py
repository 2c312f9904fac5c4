"""The referee's desk: fouls, calls, appeals and confirming."""
