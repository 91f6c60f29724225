"""What a list of played games says about the arithmetic of those who played them."""
