"""What the web board asks of the judge. It knows nothing of HTTP."""
