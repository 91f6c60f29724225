"""Reading class lists as teachers really have them. Nothing here stores anything.

`files.read_file` or `text.read_text` gives a `Document` of cells, and `children.find_children`
makes a `Roster` of it.
"""
