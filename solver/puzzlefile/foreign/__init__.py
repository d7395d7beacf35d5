"""Other programs' puzzle files, each rewritten into the clean form."""
