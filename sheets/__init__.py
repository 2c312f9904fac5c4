"""Reading lists of people from files and pasted text, and writing tables as XLSX and CSV.

`files` opens a file as sheets of text, and `rosters` finds the people in them: under headers
(`sections`), beside labels (`labelled_forms`), or by their looks (`headerless`).
"""
