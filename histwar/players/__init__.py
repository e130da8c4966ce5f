"""Computer players. The strategies are shared, and each design has an adapter for them."""
