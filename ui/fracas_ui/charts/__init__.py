"""Charts and tables of numbers, in the theme's colours."""
