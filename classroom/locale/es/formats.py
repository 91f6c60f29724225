# Django's Spanish has Spain's decimal comma. Children type 3.5 at the table, and SVG and form
# attributes need the point too.
DECIMAL_SEPARATOR = "."
