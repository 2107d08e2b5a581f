"""Pure functions over numbers. Nothing here knows of plans, warehouses or words."""
