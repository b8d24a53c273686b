"""What every request passes through: the base path, limits on bodies, and errors."""
