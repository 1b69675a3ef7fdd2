"""What is legal. These queries read a position, and serve the judge, bots and reports alike."""
