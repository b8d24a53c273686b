"""Reading what players write to us, and doing what it says."""
