# Many of Django's languages have a decimal comma. Children type 3.5 at the table, and SVG and
# form attributes need the point too. `make messages` gives each new language this file.
DECIMAL_SEPARATOR = "."
