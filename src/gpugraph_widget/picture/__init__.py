"""How a graph looks, as arrays and numbers that need no browser."""
