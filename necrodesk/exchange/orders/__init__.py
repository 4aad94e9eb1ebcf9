"""Reading the orders that players write in a chat. `desk/orders/` carries them out."""
