"""Pure streaming stages. Each gives the same samples however its input is cut."""
