"""What happens once an order has been found legal: dice, losses and questions."""
