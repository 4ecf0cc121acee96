"""The mathematics. `solver` chooses among the methods; nothing here reads or prints."""
